#include "engine/estimation/enumerated_fit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/enumeration/enumerate.hpp"
#include "engine/enumeration/hull.hpp"
#include "engine/estimation/diagnosis.hpp"
#include "engine/estimation/extremes.hpp"
#include "engine/estimation/point_cloud.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

struct KeptEnumeration : Attainable {
  explicit KeptEnumeration(const Model& model)
      : Attainable(enumerate_here(model, model.from_structure<EnumerationPlan>(), model.initial_coefficients())) {}
};

/// The statistics of the whole sample space, and of the part that agrees with what was observed.
class EnumeratedLikelihood {
 public:
  explicit EnumeratedLikelihood(const Fitting& fitting) : fitting_(fitting) {
    const Model& model = fitting.model;
    const auto walk = [&](const EnumerationPlan& plan) {
      return enumerate(fitting.shared, plan, fitting.fit.estimate, fitting.team, fitting.observer);
    };
    const auto& plan = model.from_structure<EnumerationPlan>();
    if (!plan.brief() || !model.decays().empty()) own_ = walk(plan);
    all_ = own_.size() > 0 ? &own_ : &model.from_structure<KeptEnumeration>();
    if (model.network().missing.empty()) {
      seen_ = {all_->width, fitting.fit.observed, {1}};
      seen_.values.push_back(static_cast<double>(model.ties().size()));
    } else {
      seen_ = walk(EnumerationPlan(model, true));
    }
  }
  EnumeratedLikelihood(const EnumeratedLikelihood&) = delete;
  EnumeratedLikelihood& operator=(const EnumeratedLikelihood&) = delete;

  struct Clouds {
    PointCloud all;
    PointCloud seen;

    /// With unobserved dyads it need not be concave; where it is not, the information is that of a complete network.
    [[nodiscard]] Expansion at(const Vector& tilt, bool concave = true) const {
      const Expansion complete = all.at(tilt);
      Expansion expansion = complete;
      expansion.add(seen.at(tilt), -1);
      if (concave && seen.points.rows() > 1 &&
          (!is_positive_definite(expansion.information) || find_dependence(expansion.information))) {
        expansion.information = complete.information;
      }
      return expansion;
    }
  };

  /// Of the chosen statistics, less the observed ones, among the networks that infinite coefficients allow.
  [[nodiscard]] Clouds clouds(std::span<const double> coefficients, const Indices& chosen) const {
    const std::vector<double> weights = fitting_.model.weights(coefficients);
    return {cloud_of(*all_, weights, chosen), cloud_of(seen_, weights, chosen)};
  }

  /// Whether some network that agrees with the observed one is allowed by the infinite coefficients.
  [[nodiscard]] bool allows_observed(std::span<const double> coefficients) const {
    Indices infinite;
    for (Eigen::Index index = 0; index < std::ssize(coefficients); ++index) {
      if (std::isinf(coefficients[index])) infinite.push_back(index);
    }
    if (infinite.empty()) return true;
    const Clouds both = clouds(coefficients, infinite);
    const Vector signs = as_vector(coefficients)(infinite).cwiseSign();
    const double size = 1 + as_vector(fitting_.fit.observed)(infinite).cwiseAbs().sum();
    return (both.all.points.row(0) - both.seen.points.row(0)).dot(signs) < 1e-9 * size;
  }

  /// With all networks equally likely.
  [[nodiscard]] double null_value() const {
    return std::log(as_vector(seen_.counts).sum() / as_vector(all_->counts).sum());
  }

 private:
  [[nodiscard]] PointCloud cloud_of(const Attainable& table, std::span<const double> weights,
                                    const Indices& chosen) const {
    const std::vector<double> masses = table.log_masses(weights);
    const auto size = std::ranges::count_if(masses, [](double mass) { return mass > -HUGE_VAL; });
    PointCloud cloud{Matrix(size, std::ssize(chosen)), Vector(size)};
    for (std::size_t row = 0, place = 0; row < table.size(); ++row) {
      if (masses[row] == -HUGE_VAL) continue;
      const auto point = static_cast<Eigen::Index>(place++);
      cloud.log_weight[point] = masses[row];
      for (Eigen::Index k = 0; k < cloud.points.cols(); ++k) {
        const double observed = fitting_.fit.observed[chosen[k]];
        const double offset = table.row(row)[chosen[k]] - observed;
        cloud.points(point, k) = std::abs(offset) > 1e-11 * std::abs(observed) ? offset : 0;
      }
    }
    return cloud;
  }

  const Fitting& fitting_;
  Attainable own_;
  const Attainable* all_;
  Attainable seen_;
};

/// The terms know only some of their bounds, and none that constraints impose.
void hold_enumerated_extremes(Fitting& fitting, const EnumeratedLikelihood& likelihood) {
  std::vector<double> offsets = fitting.fit.estimate;
  for (std::size_t index = 0; index < offsets.size(); ++index) {
    if (!fitting.fit.offset[index]) offsets[index] = 0;
  }
  if (!likelihood.allows_observed(offsets)) {
    throw InputError("An infinite offset rules out the observed network. Correct it, or give a finite --offset-coef.");
  }
  Indices free = fitting.free_but_decays();
  const auto [all, seen] = likelihood.clouds(offsets, free);
  for (Eigen::Index k = 0; k < std::ssize(free); ++k) {
    const auto values = all.points.col(k);
    const double slack = 1e-9 * (values.maxCoeff() - values.minCoeff());
    const auto seen_only_at = [&](double end) { return (seen.points.col(k).array() - end).abs().maxCoeff() < slack; };
    if (seen_only_at(values.minCoeff())) hold_infinite(fitting, {free[k]}, -1);
    if (seen_only_at(values.maxCoeff())) hold_infinite(fitting, {free[k]}, 1);
  }
  free = fitting.free_but_decays();
  const Matrix left = likelihood.clouds(fitting.fit.estimate, free).all.points;
  for (Eigen::Index k = 0; k < std::ssize(free); ++k) {
    if (left.col(k).isZero(0)) hold_constant(fitting, free[k]);
  }
}

void require_existence(const Fitting& fitting, const EnumeratedLikelihood::Clouds& clouds, const Indices& free) {
  const Matrix& points = clouds.all.points;
  if (free.empty()) return;
  if (points.rows() == 1) throw not_identified(fitting, free, Vector::Unit(points.cols(), 0));
  if (const auto combination = find_dependence(covariance_of(points))) {
    throw not_identified(fitting, free, *combination);
  }
  if (const auto direction = Hull(points).outward_direction(clouds.seen.points.colwise().mean())) {
    throw receding(fitting, free, *direction);
  }
}

/// Starts where all networks are equally likely, and brings in the offsets by degrees: at their full size they may
/// leave one network all the mass, and Newton's method nothing to go on.
Maximum maximise_from_uniform(Fitting& fitting, const EnumeratedLikelihood& likelihood, const Indices& free) {
  std::vector<double> coefficients = fitting.fit.estimate;
  for (const Eigen::Index index : free) coefficients[index] = 0;
  const auto is_offset = [&](std::size_t index) {
    return std::isfinite(coefficients[index]) && !fitting.is_decay(static_cast<Eigen::Index>(index));
  };
  int stages = 0;
  for (std::size_t index = 0; index < coefficients.size(); ++index) {
    if (is_offset(index) && coefficients[index] != 0) stages = 16;
  }
  Maximum maximum;
  maximum.at = Vector::Zero(std::ssize(free));
  for (int stage = 0; stage <= stages && maximum.found(); ++stage) {
    std::vector<double> partial = coefficients;
    for (std::size_t index = 0; index < partial.size() && stage < stages; ++index) {
      if (is_offset(index)) partial[index] *= static_cast<double>(stage) / stages;
    }
    const auto clouds = likelihood.clouds(partial, free);
    if (stage == 0) require_existence(fitting, clouds, free);
    maximum = maximise([&](const Vector& tilt) { return clouds.at(tilt); }, maximum.at);
  }
  return maximum;
}

/// Estimates all but the decays.
void fit_weights(Fitting& fitting, const EnumeratedLikelihood& likelihood) {
  const Indices free = fitting.free_but_decays();
  const Maximum maximum = maximise_from_uniform(fitting, likelihood, free);
  for (std::size_t k = 0; k < free.size(); ++k) fitting.fit.estimate[free[k]] = as_span(maximum.at)[k];
  if (maximum.found()) return;
  if (maximum.kind == Maximum::Kind::flat) throw not_identified(fitting, free, maximum.direction);

  // Unobserved dyads can hide that a statistic is best explained by its extreme.
  if ((maximum.direction.array() != 0).count() > 1) throw receding(fitting, free, maximum.direction);
  Eigen::Index alone = 0;
  maximum.direction.cwiseAbs().maxCoeff(&alone);
  hold_infinite(fitting, {free[alone]}, maximum.direction[alone] < 0 ? -1 : 1);
  fit_weights(fitting, likelihood);
}

}  // namespace

void fit_by_enumeration(Fitting& fitting) {
  constexpr int most_rounds = 60;
  Fit& fit = fitting.fit;
  double pace = 1;  // of the decays' steps; halved whenever one overshoots
  double last_value = -HUGE_VAL;
  for (int round = 0; round < most_rounds; ++round) {
    const EnumeratedLikelihood likelihood(fitting);
    if (round == 0) hold_enumerated_extremes(fitting, likelihood);
    fit_weights(fitting, likelihood);

    const Indices free = fitting.free;
    const auto clouds = likelihood.clouds(fit.estimate, free);
    const Expansion here = clouds.at(Vector::Zero(std::ssize(free)), false);
    if (const auto combination = find_dependence(here.information)) throw not_identified(fitting, free, *combination);
    const Vector step = solve_symmetric(here.information, here.gradient);
    if (free == fitting.free_but_decays() || step.dot(here.gradient) < 1e-10) {
      fit.loglik_is_relative = fitting.model.constraints().dyad_dependent();
      fit.loglik = here.value - (fit.loglik_is_relative ? likelihood.null_value() : 0);
      fit.loglik_mc_error = 0;
      fitting.set_covariance(invert_symmetric(here.information));
      fit.mc_error = fitting.coefficient_errors(Vector::Zero(step.size()));
      return;
    }
    if (here.value < std::exchange(last_value, here.value)) pace /= 2;
    fitting.advance(free, pace * step);
  }
  throw FitFailure(Outcome::not_converged, "The decays did not settle. Fix them with fixed=TRUE.");
}

}  // namespace ergmpi
