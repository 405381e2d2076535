#pragma once

#include <vector>

#include "engine/degeneracy/evidence.hpp"
#include "engine/degeneracy/ladder_pass.hpp"

namespace ergmpi {

/// What is known of a ladder without sampling. Its lowest rung is a single network, and so is the one with every open
/// dyad tied, so the ratio of their weights is exact.
struct LadderEnds {
  double fewest_ties = 0;
  double open_dyads = 0;
  std::vector<double> densest_statistics;  ///< empty if that network is too large to count
  double densest_log_weight = 0;           ///< relative to the lowest rung
  bool unchecked = false;                  ///< it is too large, and the model could have a mode near it

  static LadderEnds of(const Model& model, const std::vector<double>& coefficients);
};

/// The weights of the rungs, from passes in both directions: even ones upwards, and odd ones downwards.
///
/// A ladder that reaches the densest network is a loop, whose steps must add up to the exact ratio. What they miss is
/// put down to the steps that the passes dispute most. So modes near the two ends are weighed correctly even if the
/// passes change phase at different places between them. A shorter ladder gets the densest network as a last rung.
class LadderEstimate {
 public:
  LadderEstimate(std::vector<LadderPass> passes, LadderEnds ends);

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  /// Whether at that tilt much weight could lie on rungs that the passes weigh very differently.
  [[nodiscard]] bool may_hide_weight(double tilt) const;
  /// Whether it could lie above the top, which no more sampling would show.
  [[nodiscard]] bool may_weigh_beyond_top(double tilt) const;
  /// From 0 to 1 for each step: how much its precision matters to the point at that tilt.
  [[nodiscard]] std::vector<double> influence(double tilt) const;

 private:
  [[nodiscard]] std::size_t steps() const { return passes_.front().rise.size(); }
  [[nodiscard]] bool is_loop() const { return static_cast<double>(steps()) == ends_.open_dyads; }
  [[nodiscard]] Matrix deviations() const;
  [[nodiscard]] std::vector<double> log_ratios(const std::vector<std::size_t>& runs) const;
  [[nodiscard]] double missed_by(const std::vector<double>& ratios) const;
  [[nodiscard]] TieProfile pool(const std::vector<std::size_t>& runs) const;
  [[nodiscard]] Vector log_shares(double tilt) const;
  [[nodiscard]] Vector doubts_from(Eigen::Index rung) const;
  /// The most that each rung in serious doubt could weigh; 0 for the others.
  [[nodiscard]] Vector hidden_shares(double tilt) const;

  std::vector<LadderPass> passes_;
  LadderEnds ends_;
  Matrix deviations_;  ///< of each pass's measure of a step from the mean, a step to a column
  Vector dispute_;     ///< each step's share of their squares
  Evidence evidence_;
  double missed_ = 0;
};

}  // namespace ergmpi
