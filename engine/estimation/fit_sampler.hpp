#pragma once

#include <cstdint>
#include <vector>

#include "engine/estimation/fitting.hpp"
#include "engine/estimation/sample_likelihood.hpp"
#include "engine/sampling/chain_group.hpp"

namespace ergmpi {

/// On a large network one run of the chains takes minutes, so it reports progress as a stage of its own.
Watchers progress_of_long_runs(const Fitting& fitting, std::string stage);

/// The chains of an MCMLE and their current sample. They persist from one iteration to the next. With unobserved
/// dyads there is a second group, which imputes them.
class FitSampler {
 public:
  enum class Status : std::uint8_t { sound, ran_away, unmixed };
  using Networks = std::vector<std::vector<TieList>>;  ///< by group and chain

  explicit FitSampler(Fitting& fitting);

  /// Starts a small sample at the current coefficients, which are `moved` standard deviations from the last ones.
  /// `size` is relative to the smallest.
  Status begin(const Taper& taper, double moved, double size = 1);
  /// Lengthens the sample by that factor.
  Status extend(double factor);
  /// The next sample begins with a burn-in that assumes only that mixing is `slower` times slower than it was.
  void expect_change(double slower);

  /// The share of `longest_window` after which a burn-in gives up.
  void set_patience(double patience) { patience_ = patience; }

  [[nodiscard]] SampleLikelihood likelihood(const Indices& free) const;
  [[nodiscard]] SampleRecord record() const { return {groups_[0].target.coefficients, intervals_[0], draws_[0]}; }
  [[nodiscard]] const Draws& draws() const { return draws_.front(); }
  /// The mean statistics of the sample or, after a run-away, those of the network that went furthest.
  [[nodiscard]] std::vector<double> simulated_statistics() const;
  /// The observed statistics, or their mean over the imputed networks.
  [[nodiscard]] std::vector<double> observed_statistics() const;
  /// Of the slowest statistic.
  [[nodiscard]] double effective_draws() const { return effective_draws_; }

  [[nodiscard]] const std::vector<ChainGroup>& groups() const { return groups_; }
  /// In proposals, by group.
  [[nodiscard]] const std::vector<double>& autocorrelation_times() const { return times_; }
  [[nodiscard]] Networks networks() const;
  void restore(const Networks& networks);

 private:
  Status burn_in_afresh();
  Status draw(const std::vector<Schedule>& schedules);
  void measure();
  [[nodiscard]] std::size_t least_draws() const;

  Fitting& fitting_;
  std::vector<ChainGroup> groups_;
  std::vector<Draws> draws_;
  std::vector<std::uint64_t> intervals_;
  std::vector<double> times_;
  double effective_draws_ = 0;
  double patience_ = 1;
  bool times_known_ = false;
};

}  // namespace ergmpi
