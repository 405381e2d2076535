#include "engine/estimation/mcmle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/estimation/ascent.hpp"
#include "engine/estimation/bridges.hpp"
#include "engine/estimation/direct_fit.hpp"
#include "engine/estimation/second_mode.hpp"
#include "engine/estimation/tapered_start.hpp"

namespace ergmpi {
namespace {

/// Under a dyad-dependent constraint no fit is exact, and the base is the null model: offsets and nothing else.
IndependentFit null_model(const Fitting& fitting) {
  IndependentFit null{fitting.fit.estimate};
  for (Eigen::Index index = 0; index < std::ssize(null.coefficients); ++index) {
    const bool kept = fitting.is_independent(index) ? fitting.fit.offset[index] : fitting.is_decay(index);
    if (!kept) null.coefficients[index] = 0;
  }
  return null;
}

void copy_free(Fitting& fitting, std::span<const double> coefficients) {
  for (const Eigen::Index index : fitting.free) {
    if (!std::isnan(coefficients[index])) fitting.fit.estimate[index] = coefficients[index];
  }
  fitting.reobserve();
}

/// The MPLE if there is one, else the safe start.
void choose_start(Fitting& fitting, const DesignLikelihood& design, std::span<const double> safe) {
  copy_free(fitting, safe);
  if (!fitting.model.constraints().fixed_tie_count) {
    const Indices free = fitting.free_but_decays();
    const Maximum mple = design.maximise(fitting.model.weights(fitting.fit.estimate), free);
    for (std::size_t k = 0; k < free.size() && mple.found(); ++k) fitting.fit.estimate[free[k]] = as_span(mple.at)[k];
  }
}

/// The taper of Fellows and Handcock, at twice the Poisson deviation, on the statistics that can make a model run away.
Taper model_taper(const Fitting& fitting, std::vector<double> observed) {
  Taper taper{std::move(observed), std::vector<double>(fitting.model.size())};
  for (const Eigen::Index index : fitting.free) {
    if (fitting.model.term_of(index).dependence != Dependence::general) continue;
    taper.strength[index] = 1 / (4 * std::max(1.0, std::abs(taper.centre[index])));
  }
  return taper;
}

/// Tries ever gentler approaches to the estimate, and last a climb from the safe start.
void find_estimate(Fitting& fitting, FitSampler& sampler, const Scales& scales, std::span<const double> safe) {
  const FitSampler::Networks observed = sampler.networks();
  for (const double slack : {2.0, 16.0}) {
    if (fitting.profile != nullptr) break;  // a taper needs observed statistics that stay where they are
    const bool approached = approach_under_taper(fitting, sampler, scales, safe, slack);
    if (fitting.options.taper) fitting.fit.taper = model_taper(fitting, sampler.observed_statistics());
    const FitSampler::Networks near_observed = approached ? sampler.networks() : observed;
    sampler.expect_change(approached ? 2 : 0);
    if (approached && !ascend(fitting, sampler, 6)) return;
    if (!approached) copy_free(fitting, safe);
    sampler.restore(near_observed);
    sampler.expect_change(0);
  }
  if (fitting.profile == nullptr) copy_free(fitting, safe);
  sampler.restore(observed);
  if (auto failure = ascend(fitting, sampler, std::numeric_limits<double>::infinity())) throw std::move(*failure);
}

}  // namespace

void fit_by_sampling(Fitting& fitting, const Footing& footing) {
  copy_free(fitting, fitting.options.start.empty() ? fitting.fit.estimate : fitting.options.start);
  FitSampler sampler(fitting);
  try {
    find_estimate(fitting, sampler, footing.scales, footing.safe);
  } catch (const FitFailure&) {
    if (footing.vet) footing.vet();
    throw;
  }
  if (footing.vet) footing.vet();
  check_for_second_mode(fitting, sampler);
  if (!fitting.options.loglik) return;
  fitting.fit.loglik_is_relative = fitting.model.constraints().dyad_dependent();
  bridge_loglik(fitting, sampler, footing.base);
}

void fit_by_sampling(Fitting& fitting, const DesignLikelihood& design, const Survey& survey) {
  const Constraints& constraints = fitting.model.constraints();
  const IndependentFit safe =
      constraints.fixed_tie_count ? null_model(fitting) : fit_independent_terms(fitting, design);
  choose_start(fitting, design, safe.coefficients);
  fit_by_sampling(fitting,
                  {survey.scales(), safe.coefficients, constraints.dyad_dependent() ? null_model(fitting) : safe, {}});
}

}  // namespace ergmpi
