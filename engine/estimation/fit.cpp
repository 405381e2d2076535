#include "engine/estimation/fit.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numbers>

#include "engine/enumeration/enumerate.hpp"
#include "engine/estimation/annealing.hpp"
#include "engine/estimation/direct_fit.hpp"
#include "engine/estimation/enumerated_fit.hpp"
#include "engine/estimation/extremes.hpp"
#include "engine/estimation/mcmle.hpp"
#include "engine/estimation/resampling.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"
#include "engine/valued/valued_fit.hpp"

namespace ergmpi {
namespace {

/// One entry for each coefficient: the given values in the places of the offsets, or of the others, and NaN elsewhere.
std::vector<double> spread_over(const Model& model, bool offsets, std::span<const double> given,
                                std::string_view option) {
  std::vector<double> all(model.size(), Fit::undefined);
  std::vector<std::string> names;
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (offsets ? !model.needs_offset(index) : model.is_offset(index)) continue;
    if (names.size() < given.size()) all[index] = given[names.size()];
    names.push_back(model.names()[index]);
  }
  if (names.empty() && !given.empty())
    throw InputError(fmt::format("{} does not apply to any term of this model.", option));
  if (names.size() != given.size()) {
    throw InputError(fmt::format("{} needs one value for each of {}: that is {}, but {} were given.", option,
                                 list_names(names), names.size(), given.size()));
  }
  return all;
}

bool has_exact_design(const Model& model) {
  return model.dependence() != Dependence::general && !model.constraints().dyad_dependent();
}

Method choose_method(const Model& model, const FitOptions& options) {
  if (options.taper && (options.method == Method::exact || options.method == Method::mple)) {
    throw InputError("A tapered model can only be fitted with --method mcmle.");
  }
  if (model.valued()) return choose_valued_method(model, options);
  if (options.method == Method::exact && !has_exact_design(model) &&
      !model.from_structure<EnumerationPlan>().feasible()) {
    throw InputError(
        "This model has no exact fit, since its dyads depend on one another and its networks are too many to "
        "enumerate. Use --method mcmle.");
  }
  if (options.method == Method::mple && model.constraints().fixed_tie_count) {
    throw InputError("There is no pseudo-likelihood when the constraints fix the ties or degrees. Use --method mcmle.");
  }
  if (options.method != Method::automatic) return options.method;
  return !options.taper && (has_exact_design(model) || has_tiny_sample_space(model)) ? Method::exact : Method::mcmle;
}

DesignKind design_kind(const Model& model, Method method) {
  if (method == Method::exact && model.dependence() == Dependence::pair && model.shape().directed)
    return DesignKind::pairs;
  return method == Method::mple ? DesignKind::bounded_dyads : DesignKind::dyads;
}

Fit unfitted(const Model& model, const FitOptions& options) {
  Fit fit;
  fit.method = choose_method(model, options);
  fit.names = model.names();
  fit.estimate = model.initial_coefficients();
  if (!options.start.empty() && options.start.size() != model.size()) {
    throw InputError(fmt::format("--init needs one value for each of {}: that is {}, but {} were given.",
                                 list_names(fit.names), model.size(), options.start.size()));
  }
  for (const Decay& decay : model.decays()) {
    if (!options.start.empty() && options.start[decay.index] >= decay.lowest)
      fit.estimate[decay.index] = options.start[decay.index];
  }
  const std::vector<double> offsets = spread_over(model, true, options.offset_coefficients, "--offset-coef");
  for (std::size_t index = 0; index < model.size(); ++index) {
    fit.offset.push_back(model.is_offset(index));
    if (model.needs_offset(index)) fit.estimate[index] = offsets[index];
  }
  fit.std_error = fit.mc_error = std::vector(model.size(), Fit::undefined);
  fit.covariance.assign(model.size() * model.size(), Fit::undefined);
  return fit;
}

/// Newton's method gains about one unit of log-odds a step, so a sparse network should not start from even odds.
void start_at_density(Fitting& fitting, const Survey& survey) {
  for (const Eigen::Index index : fitting.free) {
    const bool others_are_zero = std::ranges::count(fitting.fit.offset, true) == 0;
    if (fitting.fit.names[index] != "edges" || !others_are_zero) continue;
    fitting.fit.estimate[index] = std::log((survey.ties + 0.5) / (survey.dyads - survey.ties + 0.5));
    return;
  }
}

void estimate(Fitting& fitting, std::span<const double> targets) {
  Fit& fit = fitting.fit;
  const std::vector<double> attained = fitting.model.statistics(fitting.model.observed(), fit.estimate);
  fit.observed = attained;
  if (fitting.model.valued()) {
    fit_valued(fitting);
    return;
  }
  std::vector<double> shift(targets.size());
  for (std::size_t index = 0; index < targets.size(); ++index) {
    if (!std::isnan(targets[index])) fit.observed[index] = targets[index];
    shift[index] = fit.observed[index] - attained[index];
  }

  const DesignKind kind = design_kind(fitting.model, fit.method);
  DesignLikelihood design(fitting.shared, fitting.team, kind, fit.estimate, shift);
  const Survey survey = hold_extremes(fitting, design, attained);
  fit.dyads = survey.dyads;
  fit.null_loglik = fitting.model.constraints().dyad_dependent() ? 0 : -survey.dyads * std::numbers::ln2;
  start_at_density(fitting, survey);
  if (fit.method == Method::mcmle) {
    fit_by_sampling(fitting, design, survey);
    return;
  }
  if (fit.method == Method::exact && !has_exact_design(fitting.model)) {
    fit_by_enumeration(fitting);
    return;
  }
  fit_design(fitting, design);
  if (fit.method != Method::mple) return;
  fit.naive_std_error = fit.std_error;
  if (fitting.options.replicates > 0 && !fitting.free.empty()) {
    use_bootstrap_errors(fitting, kind);
    return;
  }
  const bool is_likelihood =
      fitting.model.dependence() == Dependence::none && !fitting.model.constraints().dyad_dependent();
  if (fitting.options.godambe && !is_likelihood && !fitting.free.empty()) use_godambe_errors(fitting, kind);
}

Fit fit_observed(const Shared<Model>& model, Fit fit, std::span<const double> targets, const FitOptions& options,
                 Team& team, Observer& observer, Profile* profile) {
  Fitting fitting{model, *model, options, team, observer, fit, {}, profile};
  for (Eigen::Index index = 0; index < std::ssize(fit.names); ++index) {
    if (!fit.offset[index]) fitting.free.push_back(index);
  }
  try {
    estimate(fitting, targets);
    for (const Eigen::Index decay : fitting.decays_at_limit()) {
      observer.warn(fmt::format("{} is at its lower limit of {}, so it is held there and has no standard error.",
                                fit.names[decay], fit.estimate[decay]));
    }
  } catch (const FitFailure& failure) {
    fit.outcome = failure.outcome;
    fit.diagnosis = failure.what();
    for (auto* errors : {&fit.std_error, &fit.mc_error, &fit.covariance}) std::ranges::fill(*errors, Fit::undefined);
  }
  set_criteria(fit, static_cast<double>(fitting.free.size()));
  return fit;
}

}  // namespace

void set_criteria(Fit& fit, double estimated) {
  fit.aic = (-2 * fit.loglik) + (2 * estimated);
  fit.bic = (-2 * fit.loglik) + (std::log(fit.dyads) * estimated);
}

void check_fit_options(const Model& model, const FitOptions& options) {
  require_memory(8.0 * sizeof(double) * std::pow(static_cast<double>(model.size()), 2),
                 "A fit with so many coefficients");
  unfitted(model, options);
  if (options.replicates > 0) check_bootstrap(model);
  if (model.pooled() && (options.taper || !options.target_statistics.empty())) {
    throw InputError("--taper and --target-stats are for one network or its layers, not for --by or --time.");
  }
  if (options.target_statistics.empty()) return;
  if (!model.decays().empty() || !model.network().missing.empty()) {
    throw InputError("--target-stats needs fixed decays and a network with no unobserved dyads.");
  }
  spread_over(model, false, options.target_statistics, "--target-stats");
}

Fit fit(const Shared<Model>& model, const FitOptions& options, Team& team, Observer& observer, Profile* profile) {
  check_fit_options(*model, options);
  Fit result = unfitted(*model, options);
  if (options.target_statistics.empty())
    return fit_observed(model, std::move(result), {}, options, team, observer, profile);

  const std::vector<double> targets = spread_over(*model, false, options.target_statistics, "--target-stats");
  observer.progress("annealing towards the targets", 0);
  ModelSpec spec = model->spec();
  spec.network.ties = anneal_to_targets(model, targets, result.estimate, options.sampling.seed, team);
  return fit_observed(team.share<Model>(std::move(spec)), std::move(result), targets, options, team, observer, profile);
}

}  // namespace ergmpi
