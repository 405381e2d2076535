#include "engine/estimation/fit_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "engine/estimation/coupled_covariance.hpp"
#include "engine/sampling/diagnostics.hpp"
#include "engine/sampling/settle.hpp"

namespace ergmpi {
namespace {

constexpr double first_effective_draws = 24;
constexpr double draws_per_time = 8;  // most statistics mix much faster than the slowest, and gain from close draws

std::vector<double> means_of(const Draws& draws) {
  std::vector<double> means(draws.statistics);
  for (std::size_t index = 0; index < means.size(); ++index) means[index] = mean_of(draws.series(index));
  return means;
}

}  // namespace

Watchers progress_of_long_runs(const Fitting& fitting, std::string stage) {
  constexpr std::size_t many_ties = 30'000;
  if (fitting.model.ties().size() < many_ties) return {};
  return {[&observer = fitting.observer, stage = std::move(stage)](double done) { observer.progress(stage, done); },
          {}};
}

FitSampler::FitSampler(Fitting& fitting) : fitting_(fitting) {
  const ChainOptions& options = fitting.options.sampling;
  groups_.emplace_back(fitting.model, Target{}, options.seed.then("mcmle"), options.chains);
  if (!fitting.model.network().missing.empty()) {
    groups_.emplace_back(fitting.model, Target{{}, {}, true}, options.seed.then("impute"), options.chains);
  }
  for (ChainGroup& group : groups_) group.tie_limit = runaway_tie_count(fitting.model);
  draws_.resize(groups_.size());
  intervals_.resize(groups_.size());
  times_.resize(groups_.size());
}

std::size_t FitSampler::least_draws() const { return 8 * fitting_.free.size(); }

FitSampler::Status FitSampler::begin(const Taper& taper, double moved, double size) {
  for (ChainGroup& group : groups_) {
    group.target.coefficients = fitting_.fit.estimate;
    group.target.taper = taper;
    group.retune();
  }
  if (!times_known_) {
    const Status status = burn_in_afresh();
    if (status != Status::sound || !(fitting_.options.sampling.interval || fitting_.options.sampling.burnin)) {
      return status;
    }
  }
  const ChainOptions& given = fitting_.options.sampling;
  const auto chains = static_cast<double>(given.chains);
  const double times_per_chain = std::max(size * first_effective_draws / chains, 5.0);
  const double length = std::max(draws_per_time * times_per_chain, static_cast<double>(least_draws()) / chains);
  std::vector<Schedule> schedules;
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    // The distance left to the new mean falls by e in half an autocorrelation time.
    const double burnin = times_[index] * std::max(1.0, std::log(10 * (moved + 1)) / 2);
    const double window = times_[index] * std::max(times_per_chain, length / (4 * draws_per_time));
    intervals_[index] = given.interval.value_or(1 + static_cast<std::uint64_t>(window / length));
    const double draws =
        given.interval ? std::clamp(window / static_cast<double>(*given.interval), length, 1e5) : length;
    schedules.push_back({given.burnin.value_or(static_cast<std::uint64_t>(burnin)), intervals_[index],
                         static_cast<std::size_t>(std::ceil(draws))});
    draws_[index] = {};
  }
  const Status status = draw(schedules);
  const bool slowed = status == Status::sound && effective_draws_ < 2.4 * chains;
  return slowed && !given.interval ? burn_in_afresh() : status;
}

FitSampler::Status FitSampler::burn_in_afresh() {
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    ChainGroup& group = groups_[index];
    const std::uint64_t before = group.proposals;
    Settled settled = settle(fitting_.shared, fitting_.team, group,
                             {.effective_draws = first_effective_draws,
                              .expected_time = times_[index],
                              .patience = patience_,
                              .least_draws = least_draws()},
                             progress_of_long_runs(fitting_, "burning in"));
    fitting_.fit.proposals += group.proposals - before;
    draws_[index] = std::move(settled.draws);
    intervals_[index] = settled.interval;
    if (!settled.mixed) return group.ran_away ? Status::ran_away : Status::unmixed;
  }
  times_known_ = true;
  measure();
  return Status::sound;
}

FitSampler::Status FitSampler::extend(double factor) {
  std::vector<Schedule> schedules;
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    Draws& draws = draws_[index];
    const bool crowded = times_[index] > 3 * draws_per_time * static_cast<double>(intervals_[index]);
    if (crowded && !fitting_.options.sampling.interval &&
        draws.total() > 2 * std::max(least_draws(), fitting_.options.draws.value_or(500))) {
      draws.thin(2);
      intervals_[index] *= 2;
    }
    const double more = std::ceil((factor - 1) * static_cast<double>(draws.length()));
    schedules.push_back({0, intervals_[index], static_cast<std::size_t>(more)});
  }
  return draw(schedules);
}

FitSampler::Status FitSampler::draw(const std::vector<Schedule>& schedules) {
  const std::string stage = "sample " + std::to_string(fitting_.fit.iterations.size() + 1);
  for (const ChainGroup& group : groups_) fitting_.fit.proposals -= group.proposals;
  const std::vector<Draws> more =
      run_groups(fitting_.shared, fitting_.team, groups_, schedules, progress_of_long_runs(fitting_, stage));
  for (const ChainGroup& group : groups_) fitting_.fit.proposals += group.proposals;
  if (std::ranges::any_of(groups_, &ChainGroup::ran_away)) return Status::ran_away;
  for (std::size_t index = 0; index < groups_.size(); ++index) draws_[index].append(more[index]);
  measure();
  return Status::sound;
}

void FitSampler::measure() {
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    const auto total = static_cast<double>(draws_[index].total());
    const double effective = std::fmin(least_effective_size(draws_[index]), total);
    times_[index] = static_cast<double>(intervals_[index]) * total / effective;
    if (index == 0) effective_draws_ = effective;
  }
}

void FitSampler::expect_change(double slower) {
  times_known_ = false;
  for (double& time : times_) time *= slower;
}

SampleLikelihood FitSampler::likelihood(const Indices& free) const {
  SampleLikelihood likelihood(draws_.front(), groups_.size() > 1 ? &draws_.back() : nullptr, fitting_.fit.observed,
                              free);
  if (fitting_.profile != nullptr && !free.empty() && !find_dependence(likelihood.covariance())) {
    const Matrix covariance =
        coupled_covariance(fitting_, groups_[0], {likelihood.covariance(), effective_draws_, times_[0]});
    likelihood.assume_information(covariance - fitting_.observed_slopes(free, free));
  }
  return likelihood;
}

std::vector<double> FitSampler::simulated_statistics() const {
  for (const ChainGroup& group : groups_) {
    if (!group.ran_away) continue;
    const auto furthest = std::ranges::max_element(group.networks, {}, &TieList::total);
    return fitting_.model.statistics(*furthest, group.target.coefficients);
  }
  return means_of(draws_.front());
}

std::vector<double> FitSampler::observed_statistics() const {
  return groups_.size() > 1 && draws_.back().total() > 0 ? means_of(draws_.back()) : fitting_.fit.observed;
}

FitSampler::Networks FitSampler::networks() const {
  Networks networks;
  for (const ChainGroup& group : groups_) networks.push_back(group.networks);
  return networks;
}

void FitSampler::restore(const Networks& networks) {
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    groups_[index].networks = networks[index];
    groups_[index].ran_away = false;
  }
}

}  // namespace ergmpi
