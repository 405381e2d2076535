#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "engine/companions/overlap/layer_stack.hpp"
#include "engine/sampling/simulate.hpp"

namespace ergmpi {

/// Two layers at one threshold, over the dyads that are observed in both. A ratio with nothing below it is NaN.
struct Overlap {
  double dyads = 0;
  double first = 0;  ///< ties
  double second = 0;
  double both = 0;

  // The shared ties once the first layer is rewired with its degrees kept. NaN without draws.
  double null_mean = std::nan("");
  double null_sd = std::nan("");
  double p = std::nan("");  ///< twice the smaller tail, with the observed layer counted among the draws

  [[nodiscard]] double jaccard() const { return both / (first + second - both); }
  [[nodiscard]] double lift() const { return dyads * both / (first * second); }
  /// Under independence.
  [[nodiscard]] double expected_jaccard() const {
    return first * second / ((dyads * (first + second)) - (first * second));
  }
  /// What is left of the lift once the degrees are allowed for.
  [[nodiscard]] double null_lift() const { return both / null_mean; }
};

struct OverlapOptions {
  std::vector<double> thresholds;    ///< by default 1, 2, 5, 10, ... for as long as two layers reach them
  std::optional<std::size_t> draws;  ///< of each layer; by default 1,000, falling to 100 for large ones
  ChainOptions sampling;
};

struct Overlaps {
  std::vector<double> thresholds;
  std::vector<Overlap> pairs;  ///< (threshold, first layer, second layer)
  std::size_t draws = 0;
};

Overlaps measure_overlaps(const LayerStack& stack, const OverlapOptions& options, Team& team, Observer& observer);

}  // namespace ergmpi
