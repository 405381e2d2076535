#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/support/random.hpp"

// The ladder has a rung for each number of tied open dyads, from none up to its top. A pass takes a `TieWalker` along
// it, window by window, upwards from the empty network or downwards from the densest.

namespace ergmpi {

/// How long passes linger.
struct Pace {
  std::uint64_t top = 0;      ///< the highest rung
  std::vector<double> dwell;  ///< proposals for each step between rungs, by window

  static Pace even(std::uint64_t top, double dwell);
  [[nodiscard]] double proposals() const;

  void serialize(auto& archive) { archive(top, dwell); }
};

/// What one pass measured.
struct LadderPass {
  /// By step. The logarithm of the upper rung's weight over the lower's is `rise - fall`; kept apart, the two can be
  /// pooled over passes without the bias of a mean of logarithms.
  std::vector<double> rise;
  std::vector<double> fall;
  std::vector<double> mean;  ///< of the statistics, for one rung after another
  std::vector<double> variance;
  std::uint64_t proposals = 0;
  bool stuck = false;  ///< some step could not be measured

  void serialize(auto& archive) { archive(rise, fall, mean, variance, proposals, stuck); }
};

struct PassTask {
  std::vector<double> coefficients;
  Pace pace;
  bool upwards = true;
  Seed seed;

  LadderPass operator()(const Model& model) const;
  /// A network for each of the rungs, from a pass that goes no farther than it must.
  [[nodiscard]] std::vector<std::vector<Dyad>> draw(const Model& model, std::span<const std::uint64_t> rungs) const;

  void serialize(auto& archive) { archive(coefficients, pace, upwards, seed); }
};

/// Climbs as far as the networks at that tilt have any weight, and then to five times the likeliest rung, but not
/// beyond the pace's top. Returns the rung reached.
struct ScoutTask {
  PassTask pass;
  double tilt = 0;

  std::uint64_t operator()(const Model& model) const;
  void serialize(auto& archive) { archive(pass, tilt); }
};

}  // namespace ergmpi
