#pragma once

#include <cstdint>
#include <vector>

#include "engine/companions/ame/gibbs.hpp"

namespace ergmpi {

/// Chains that run on the team in legs, and keep a bounded record however long they get. The first fifth of whatever
/// length they have reached is their burn-in.
class AmeChains {
 public:
  /// Of the scalars it records up to `most_draws` in all.
  AmeChains(const Shared<AmeData>& data, const AmeOptions& options, double most_draws, Team& team);

  /// Extends each chain to that many sweeps.
  void run_to(std::uint64_t sweeps, Observer& observer);

  [[nodiscard]] std::uint64_t sweeps() const { return sweeps_; }
  [[nodiscard]] std::uint64_t burnin() const { return sweeps_ / 5; }
  [[nodiscard]] std::uint64_t interval() const { return interval_; }
  /// The scalars after the burn-in.
  [[nodiscard]] Draws draws() const;
  /// Some hundreds of whole points after the burn-in.
  [[nodiscard]] const std::vector<AmeParameters>& points() const { return points_; }

 private:
  const Shared<AmeData>& data_;
  Seed seed_;
  Team& team_;
  std::uint64_t most_draws_;  ///< of each chain
  std::uint64_t most_points_;

  std::vector<AmeState> states_;
  std::uint64_t sweeps_ = 0;
  Draws draws_;
  std::uint64_t interval_ = 1;
  std::vector<AmeParameters> points_;
  std::uint64_t spacing_ = 1;
};

}  // namespace ergmpi
