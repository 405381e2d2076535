#include "engine/estimation/tapered_start.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/estimation/diagnosis.hpp"
#include "engine/estimation/extremes.hpp"

namespace ergmpi {
namespace {

Taper guiding_taper(const Fitting& fitting, const FitSampler& sampler, const Scales& scales, double slack) {
  Taper taper{sampler.observed_statistics(), std::vector<double>(fitting.model.size())};
  for (const Eigen::Index index : fitting.free_but_decays())
    taper.strength[index] = 1 / (2 * slack * scales.spreads[index]);
  return taper;
}

/// The normal step, with a little variance added so that it exists for statistics that the sample never moved.
Vector ridged_step(const SampleLikelihood& likelihood, const Scales& scales, const Indices& free) {
  Matrix covariance = likelihood.covariance();
  for (Eigen::Index k = 0; k < covariance.rows(); ++k) covariance(k, k) += 0.05 * std::pow(scales.units[free[k]], 2);
  return solve_symmetric(covariance, likelihood.gap());
}

/// A combination that the sample and the observed network agree on is either an identity or all but one.
bool agrees_with_observed(const Fitting& fitting, const SampleLikelihood& likelihood, const Indices& free,
                          const Vector& combination) {
  const double size = combination.cwiseAbs().dot(as_vector(fitting.fit.observed)(free).cwiseAbs());
  return std::abs(combination.dot(likelihood.gap())) <= 1e-6 * size;
}

bool only_one_statistic(const Vector& combination) { return (combination.array() != 0).count() == 1; }

/// The share of a step that is safe for statistics that are rare in the sample, whose steps are far too long.
double share_for_rare_statistics(const SampleLikelihood& likelihood, const Scales& scales, const Indices& free,
                                 const Vector& step) {
  constexpr double most_log_odds_change = 3;
  double share = 1;
  for (Eigen::Index k = 0; k < step.size(); ++k) {
    const double unit = scales.units[free[k]];
    const double rarity = std::abs(likelihood.gap()[k]) * unit / (likelihood.covariance()(k, k) + 1e-300);
    if (rarity > 1) share = std::min(share, most_log_odds_change / std::abs(step[k] * unit));
  }
  return share;
}

class TaperedApproach {
 public:
  TaperedApproach(Fitting& fitting, FitSampler& sampler, const Scales& scales, std::span<const double> safe,
                  double slack)
      : fitting_(fitting),
        sampler_(sampler),
        scales_(scales),
        last_sound_(safe.begin(), safe.end()),
        slack_(slack),
        radius_(std::max(3.0, std::sqrt(scales.ties) / 2)) {}

  bool run() {
    constexpr int most_losses = 5;
    constexpr int most_iterations = 40;
    sampler_.set_patience(0.04);
    for (int iteration = 0, losses = 0; iteration < most_iterations; ++iteration) {
      fitting_.observer.progress("finding a start", 1 - std::pow(0.7, iteration));
      const FitSampler::Networks before = sampler_.networks();
      const auto status = sampler_.begin(guiding_taper(fitting_, sampler_, scales_, slack_), moved_);
      if (status == FitSampler::Status::sound) {
        if (step_arrives()) return true;
        continue;
      }
      sampler_.restore(before);
      sampler_.expect_change(0);
      if (++losses > most_losses) return false;
      retreat(status);
    }
    return false;
  }

 private:
  /// Even a taper can be overcome by a start that is far out, and no taper melts a network that has frozen.
  void retreat(FitSampler::Status status) {
    if (status == FitSampler::Status::ran_away) slack_ /= 4;
    for (const Eigen::Index index : fitting_.free_but_decays()) {
      fitting_.fit.estimate[index] = std::midpoint(fitting_.fit.estimate[index], last_sound_[index]);
    }
    if (moved_ > 0) radius_ = std::max(1.0, moved_ / 2);
  }

  /// Steps from a sound sample. Returns whether that ends near the estimate.
  bool step_arrives() {
    last_sound_ = fitting_.fit.estimate;
    fitting_.fit.iterations.push_back(sampler_.record());
    const Indices free = fitting_.free_but_decays();
    if (free.empty()) return true;
    const SampleLikelihood likelihood = sampler_.likelihood(free);
    const auto combination = find_dependence(likelihood.covariance());
    if (combination && holds_as_constant(likelihood, free, *combination)) return false;

    const Vector step = combination ? ridged_step(likelihood, scales_, free) : likelihood.normal_step();
    const double distance = std::sqrt(std::max(0.0, step.dot(likelihood.gap())));
    if (last_distance_ > 0) radius_ = distance < last_distance_ ? 1.5 * radius_ : std::max(1.0, moved_ / 2);
    last_distance_ = distance;
    double factor = std::min(1.0, radius_ / distance);
    if (distance > 2) factor = std::min(factor, share_for_rare_statistics(likelihood, scales_, free, step));
    fitting_.advance(free, factor * step);
    moved_ = factor * distance;
    return !combination && factor == 1 && distance * distance < 2 + (3 * likelihood.noise());
  }

  /// Of a combination that the sample never moved: one statistic that a constraint fixes is held, and any other
  /// combination gets three chances to vary.
  bool holds_as_constant(const SampleLikelihood& likelihood, const Indices& free, const Vector& combination) {
    if (!agrees_with_observed(fitting_, likelihood, free, combination)) return false;
    if (only_one_statistic(combination) && fitting_.model.constraints().dyad_dependent()) {
      Eigen::Index place = 0;
      combination.maxCoeff(&place);
      hold_constant(fitting_, free[place]);
      return true;
    }
    if (++times_stuck_ == 3) throw not_identified(fitting_, free, combination);
    return false;
  }

  Fitting& fitting_;
  FitSampler& sampler_;
  const Scales& scales_;
  std::vector<double> last_sound_;
  double slack_;
  double radius_;
  double last_distance_ = 0;
  double moved_ = 0;
  int times_stuck_ = 0;
};

}  // namespace

bool approach_under_taper(Fitting& fitting, FitSampler& sampler, const Scales& scales, std::span<const double> safe,
                          double slack) {
  return TaperedApproach(fitting, sampler, scales, safe, slack).run();
}

}  // namespace ergmpi
