#include "engine/estimation/tapered_start.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/estimation/diagnosis.hpp"
#include "engine/estimation/extremes.hpp"

namespace ergmpi {
namespace {

Taper guiding_taper(const Fitting& fitting, const FitSampler& sampler, const Survey& survey, double slack) {
  Taper taper{sampler.observed_statistics(), std::vector<double>(fitting.model.size())};
  for (const Eigen::Index index : fitting.free_but_decays())
    taper.strength[index] = 1 / (2 * slack * survey.spread(index));
  return taper;
}

/// The normal step, with a little variance added so that it exists for statistics that the sample never moved.
Vector ridged_step(const SampleLikelihood& likelihood, const Survey& survey, const Indices& free) {
  Matrix covariance = likelihood.covariance();
  for (Eigen::Index k = 0; k < covariance.rows(); ++k) covariance(k, k) += 0.05 * std::pow(survey.unit(free[k]), 2);
  return solve_symmetric(covariance, likelihood.gap());
}

/// A combination that the sample and the observed network agree on is either an identity or all but one.
bool agrees_with_observed(const Fitting& fitting, const SampleLikelihood& likelihood, const Indices& free,
                          const Vector& combination) {
  const double size = combination.cwiseAbs().dot(as_vector(fitting.fit.observed)(free).cwiseAbs());
  return std::abs(combination.dot(likelihood.gap())) <= 1e-6 * size;
}

bool only_one_statistic(const Vector& combination) { return (combination.array() != 0).count() == 1; }

}  // namespace

bool approach_under_taper(Fitting& fitting, FitSampler& sampler, const Survey& survey, std::span<const double> safe,
                          double slack) {
  constexpr int most_losses = 5;
  constexpr int most_iterations = 40;
  constexpr double most_log_odds_change = 3;
  double radius = std::max(3.0, std::sqrt(survey.ties) / 2);
  double last_distance = 0;
  double moved = 0;
  std::vector<double> last_sound(safe.begin(), safe.end());
  sampler.set_patience(0.04);
  for (int iteration = 0, stuck = 0, losses = 0; iteration < most_iterations; ++iteration) {
    fitting.observer.progress("finding a start", 1 - std::pow(0.7, iteration));
    const FitSampler::Networks before = sampler.networks();
    const Taper taper = guiding_taper(fitting, sampler, survey, slack);
    if (const auto status = sampler.begin(taper, moved); status != FitSampler::Status::sound) {
      // Even a taper can be overcome by a start that is far out, and no taper melts a network that has frozen.
      sampler.restore(before);
      sampler.expect_change(0);
      if (++losses > most_losses) return false;
      if (status == FitSampler::Status::ran_away) slack /= 4;
      for (const Eigen::Index index : fitting.free_but_decays()) {
        fitting.fit.estimate[index] = std::midpoint(fitting.fit.estimate[index], last_sound[index]);
      }
      if (moved > 0) radius = std::max(1.0, moved / 2);
      continue;
    }
    last_sound = fitting.fit.estimate;
    fitting.fit.iterations.push_back(sampler.record());
    const Indices free = fitting.free_but_decays();
    if (free.empty()) return true;
    const SampleLikelihood likelihood = sampler.likelihood(free);

    const auto combination = find_dependence(likelihood.covariance());
    if (combination && agrees_with_observed(fitting, likelihood, free, *combination)) {
      if (only_one_statistic(*combination) && fitting.model.constraints().dyad_dependent()) {
        Eigen::Index place = 0;
        combination->maxCoeff(&place);
        hold_constant(fitting, free[place]);
        continue;
      }
      if (++stuck == 3) throw not_identified(fitting, free, *combination);
    }

    Vector step = combination ? ridged_step(likelihood, survey, free) : likelihood.normal_step();
    const double distance = std::sqrt(std::max(0.0, step.dot(likelihood.gap())));
    if (last_distance > 0) radius = distance < last_distance ? 1.5 * radius : std::max(1.0, moved / 2);
    last_distance = distance;
    double factor = std::min(1.0, radius / distance);
    for (std::size_t k = 0; k < free.size() && distance > 2; ++k) {
      // A statistic that is rare in the sample would get a step that is far too long.
      const double rarity =
          std::abs(likelihood.gap()[k]) * survey.unit(free[k]) / (likelihood.covariance()(k, k) + 1e-300);
      if (rarity > 1) factor = std::min(factor, most_log_odds_change / std::abs(step[k] * survey.unit(free[k])));
    }
    fitting.advance(free, factor * step);
    moved = factor * distance;
    if (!combination && factor == 1 && distance * distance < 2 + (3 * likelihood.noise())) return true;
  }
  return false;
}

}  // namespace ergmpi
