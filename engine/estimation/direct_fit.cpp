#include "engine/estimation/direct_fit.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/estimation/diagnosis.hpp"
#include "engine/valued/far_networks.hpp"

namespace ergmpi {
namespace {

/// Throws if the search ended where a further step makes the normaliser infinite.
void refuse_edge_of_models(const Fitting& fitting, const Likelihood& design, std::span<const double> start,
                           const Indices& free, const Maximum& maximum) {
  std::vector<double> beyond(start.begin(), start.end());
  const bool stepped = maximum.kind == Maximum::Kind::recedes && maximum.direction.size() > 0;
  for (std::size_t k = 0; k < free.size() && stepped; ++k)
    beyond[free[k]] = as_span(maximum.at)[k] + as_span(maximum.direction)[k];
  if (std::isfinite(design.at(fitting.model.weights(beyond)).value)) return;
  throw FitFailure(Outcome::degenerate, "The likelihood rises towards coefficients that define no model. " +
                                            infinite_normaliser(fitting.model, {beyond, {}, false}));
}

Maximum require_maximum(const Fitting& fitting, const Likelihood& design, std::span<const double> start,
                        const Indices& free) {
  Maximum maximum = design.maximise(fitting.model.weights(start), free);
  if (fitting.model.valued() && !maximum.found()) refuse_edge_of_models(fitting, design, start, free, maximum);
  if (maximum.kind == Maximum::Kind::flat) throw not_identified(fitting, free, maximum.direction);
  if (maximum.kind == Maximum::Kind::recedes) throw receding(fitting, free, maximum.direction);
  return maximum;
}

struct ScoreNetwork {
  std::vector<Dyad> ties;
  DesignKind kind = DesignKind::dyads;
  std::vector<double> coefficients;

  std::vector<double> operator()(const Model& model) const {
    const Vector score = pseudo_likelihood(model, ties, kind, coefficients).gradient;
    return {score.begin(), score.end()};
  }
  void serialize(auto& archive) { archive(ties, kind, coefficients); }
};

/// A free statistic that the simulated networks miss by far, if there is one.
std::optional<Eigen::Index> missed_statistic(const Fitting& fitting, const Simulation& simulation) {
  constexpr double most_deviations = 5;
  if (!fitting.model.network().missing.empty()) return std::nullopt;  // the observed statistics are incomplete
  for (const Eigen::Index index : fitting.free) {
    const DrawSummary& drawn = simulation.summaries[index];
    if (std::abs(drawn.mean - fitting.fit.observed[index]) > most_deviations * drawn.sd) return index;
  }
  return std::nullopt;
}

}  // namespace

void fit_design(Fitting& fitting, Likelihood& design) {
  Fit& fit = fitting.fit;
  Indices free = fitting.free_but_decays();
  for (int round = 0;; ++round) {
    design.use_decays(fit.estimate);
    const Maximum maximum = require_maximum(fitting, design, fit.estimate, free);
    const Vector step = maximum.at - as_vector(fitting.model.weights(fit.estimate))(free);
    const double gain = step.dot(maximum.expansion.information.lazyProduct(step));
    fitting.advance(free, step);
    // The design is linear in each decay only near the value that it was built for.
    const bool decays_moved = free != fitting.free_but_decays() && gain > 1e-10;
    if (free == fitting.free && !decays_moved) {
      fit.loglik = maximum.expansion.value;
      fit.loglik_mc_error = 0;
      fitting.set_covariance(invert_symmetric(maximum.expansion.information));
      fit.mc_error = fitting.coefficient_errors(Vector::Zero(step.size()));
      return;
    }
    if (round == 100) {
      throw FitFailure(Outcome::not_converged, "The decays did not settle. Fix them with fixed=TRUE.");
    }
    free = fitting.free;
  }
}

IndependentFit fit_independent_terms(const Fitting& fitting, const Likelihood& design) {
  IndependentFit result{fitting.fit.estimate};
  for (Eigen::Index index = 0; index < std::ssize(result.coefficients); ++index) {
    if (!fitting.is_independent(index) && !fitting.is_decay(index)) result.coefficients[index] = 0;
  }
  const Indices free = fitting.free_independent();
  const Maximum maximum = require_maximum(fitting, design, result.coefficients, free);
  for (std::size_t k = 0; k < free.size(); ++k) result.coefficients[free[k]] = as_span(maximum.at)[k];
  result.loglik = maximum.expansion.value;
  return result;
}

void use_godambe_errors(Fitting& fitting, DesignKind kind) {
  Fit& fit = fitting.fit;
  std::vector<std::vector<double>> scores;
  const auto score_networks = [&](std::span<const TieList> networks) {
    fitting.team.farm(
        fitting.shared, networks.size(),
        [&](std::size_t k) { return ScoreNetwork{networks[k].dyads, kind, fit.estimate}; },
        [&](std::size_t /*k*/, std::vector<double> score) { scores.push_back(std::move(score)); });
  };
  const SimulationOptions options{.sampling = fitting.options.sampling,
                                  .coefficients = fit.estimate,
                                  .taper = {},
                                  .draws = fitting.options.draws.value_or(500),
                                  .give_up_on_runaway = true};
  Simulation simulation = simulate(fitting.shared, options, fitting.team, fitting.observer, score_networks);
  fit.proposals += simulation.proposals;

  const auto missed = simulation.ran_away ? std::nullopt : missed_statistic(fitting, simulation);
  if (simulation.ran_away || missed) {
    fitting.observer.warn(fmt::format(
        "Networks simulated at the MPLE {}, so it has no valid standard errors: the naive ones are too small. The "
        "model may be degenerate; fit it without --method mple to find out.",
        missed ? fmt::format("have a mean {} of {:.6g} where {:.6g} is observed", fit.names[*missed],
                             simulation.summaries[*missed].mean, fit.observed[*missed])
               : "run away to many times the observed ties"));
    std::ranges::fill(fit.std_error, Fit::undefined);
    std::ranges::fill(fit.covariance, Fit::undefined);
  } else {
    Matrix rows(std::ssize(scores), std::ssize(fitting.free));
    for (Eigen::Index row = 0; row < rows.rows(); ++row) rows.row(row) = as_vector(scores[row])(fitting.free);
    const Matrix bread = invert_symmetric(pseudo_likelihood(fitting.model, fitting.model.ties(), kind, fit.estimate)
                                              .restricted_to(fitting.free)
                                              .information);
    fitting.set_covariance(covariance_of(product(rows, bread)));
  }
  fit.sample = {fit.estimate, simulation.interval, std::move(simulation.draws)};
  fit.summaries = std::move(simulation.summaries);
}

}  // namespace ergmpi
