#include "engine/companions/influence/influence.hpp"

#include <fmt/format.h>
#include <numeric>

#include "engine/companions/glm/conclusion.hpp"
#include "engine/companions/glm/matrices.hpp"
#include "engine/companions/influence/influence_table.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

/// All the coefficients but `count` of them, from `first` on.
Indices all_but(const InfluenceTable& table, Eigen::Index first, Eigen::Index count) {
  Indices free(table.names().size());
  std::iota(free.begin(), free.end(), 0);
  free.erase(free.begin() + first, free.begin() + first + count);
  return free;
}

/// Moves the free coefficients uphill.
Maximum climb_over(const InfluenceTable& table, const Indices& free, int most_steps, Vector& at) {
  const auto objective = [&](const Vector& values) {
    Vector all = at;
    all(free) = values;
    return as_objective(table.expand(all), free, table.response());
  };
  Maximum maximum = maximise(objective, at(free), most_steps);
  at(free) = maximum.at;
  return maximum;
}

/// Of the senders' channels, the one that matters most.
Eigen::Index strongest_sender(const InfluenceTable& table, const Vector& at) {
  Eigen::Index strongest = 0;
  at.segment(table.directs(), table.senders()).cwiseProduct(table.channel_sizes()).cwiseAbs().maxCoeff(&strongest);
  return table.directs() + strongest;
}

struct Summit {
  Vector at;
  double height = 0;
  std::string diagnosis;

  void serialize(auto& archive) {
    archive(height, diagnosis);
    archive_matrices(archive, at);
  }
};

/// Given either side the model is a GLM, so it climbs each in turn. That creeps, so once the likelihood is concave in
/// both, it climbs them together.
struct ClimbFromStart {
  Seed seed;

  Summit operator()(const InfluenceTable& table) const {
    constexpr int most_rounds = 100;
    constexpr int steps_a_side = 2;
    const Eigen::Index senders = table.senders();
    const Eigen::Index receivers = table.receivers();
    Vector at = Vector::Zero(std::ssize(table.names()));
    at[0] = table.response().intercept();
    Random random(seed);
    for (Eigen::Index k = 0; k < receivers; ++k) {
      at.tail(receivers)[k] =
          ((2 * random.uniform()) - 1) / (table.channel_sizes()[k] > 0 ? table.channel_sizes()[k] : 1);
    }
    const auto summit = [&](const Indices& free, const Maximum& maximum) {
      return Summit{at, maximum.expansion.value, maximum.found() ? "" : diagnose(table.names(), free, maximum)};
    };
    const std::array sides{all_but(table, at.size() - receivers, receivers), all_but(table, table.directs(), senders)};
    const Maximum first = climb_over(table, sides[0], 100, at);  // to its end, where separation shows
    if (receivers == 0 || !first.found()) return summit(sides[0], first);

    for (int round = 1;; ++round) {
      for (const Indices& side : {sides[1], sides[0]}) {
        const Maximum maximum = climb_over(table, side, steps_a_side, at);
        if (maximum.kind == Maximum::Kind::flat) return summit(side, maximum);
      }
      const Indices both = all_but(table, strongest_sender(table, at), 1);
      if (round < most_rounds && !is_positive_definite(table.expand(at).restricted_to(both).information)) continue;
      const Maximum maximum = climb_over(table, both, 30, at);
      const bool is_peak = maximum.found() && is_positive_definite(maximum.expansion.information);
      const bool levels_off = maximum.expansion.gradient.dot(maximum.expansion.gradient.cwiseQuotient(
                                  maximum.expansion.information.diagonal())) < 1e-7;
      if (is_peak || round >= most_rounds || (levels_off && round > 3)) return summit(both, maximum);
    }
  }
  void serialize(auto& archive) { archive(seed); }
};

/// Sets the first α to 1, and finds the covariances of the rest.
void conclude_influence(const InfluenceTable& table, Vector at, GlmFit& fit) {
  const Eigen::Index pinned = table.receivers() > 0 ? 1 : 0;
  if (pinned > 0) {
    const double first = at[table.directs()];
    at.segment(table.directs(), table.senders()) /= first;
    at.tail(table.receivers()) *= first;
    fit.offset[table.directs()] = true;
  }
  const Indices free = all_but(table, table.directs(), pinned);
  Matrix products = Matrix::Zero(at.size(), at.size());
  const Expansion objective = as_objective(table.expand(at, &products), free, table.response());
  if (!at.allFinite() || !is_positive_definite(objective.information) || find_dependence(objective.information)) {
    fit.diagnosis =
        fmt::format("The model is not identified with {} as the unit of influence. Give another --channel first.",
                    fit.names[table.directs()]);
    return;
  }
  conclude(fit, table.response(), free, objective, products(free, free));
  if (fit.diagnosis.empty()) fit.estimate.assign(at.begin(), at.end());
}

/// The receivers' coefficients are in proportion to the first α, and so share its sign and its doubt.
void warn_of_weak_unit(const InfluenceTable& table, const GlmFit& fit, Observer& observer) {
  const std::vector<double> errors = standard_errors(fit.robust_vcov);
  for (std::size_t index = errors.size() - table.receivers(); index < errors.size(); ++index) {
    if (std::abs(fit.estimate[index]) > 2 * errors[index]) return;
  }
  if (table.receivers() == 0) return;
  observer.warn(fmt::format(
      "No receiver coefficient is clear of 0. Either there is little influence, or {}, which is the unit of the "
      "others, "
      "carries little: the senders' coefficients and errors then mean little. Give the strongest --channel first.",
      fit.names[table.directs()]));
}

}  // namespace

Influence fit_influence(const Shared<InfluenceTable>& table, std::size_t starts, Seed seed, Team& team,
                        Observer& observer) {
  constexpr double same_height = 1e-4;
  if (table->receivers() < 2) starts = 1;
  require_memory(static_cast<double>(starts) * 2 * sizeof(double), fmt::format("--starts {}", starts));
  Influence result;
  result.fit = GlmFit(table->response(), table->names());
  result.periods = table->periods();
  Summit best;
  team.farm(
      table, starts, [&](std::size_t k) { return ClimbFromStart{seed.then("influence").then(k)}; },
      [&](std::size_t k, Summit summit) {
        result.start_logliks.push_back(summit.diagnosis.empty() ? summit.height : GlmFit::undefined);
        const double margin = summit.diagnosis.empty() && !best.diagnosis.empty() ? -same_height : same_height;
        if (k == 0 || summit.height > best.height + margin) best = std::move(summit);
        observer.progress("Starts", static_cast<double>(k + 1) / static_cast<double>(starts));
      });
  // A Gaussian height is a sum of squares, in units of the response's variance.
  const ResponseSummary& response = table->response();
  for (double& height : result.start_logliks) {
    height =
        response.family == Family::gaussian ? response.rows / 2 * std::log(best.height / height) : height - best.height;
    result.starts_at_best += height > -100 * same_height ? 1 : 0;
  }
  result.fit.diagnosis = best.diagnosis;
  if (best.diagnosis.empty()) conclude_influence(*table, best.at, result.fit);
  if (!result.fit.diagnosis.empty()) return result;
  const auto estimates = as_vector(result.fit.estimate);
  result.labels = table->last_labels();
  result.among_senders = table->last_influence(estimates.segment(table->directs(), table->senders()));
  if (table->receivers() > 0) result.among_receivers = table->last_influence(estimates.tail(table->receivers()));
  warn_of_weak_unit(*table, result.fit, observer);
  if (starts > 1 && result.starts_at_best == 1) {
    observer.warn("Only one start reached the best maximum, so there may be a better one. Give more --starts.");
  }
  return result;
}

}  // namespace ergmpi
