#pragma once

#include "engine/estimation/newton.hpp"
#include "engine/sampling/draws.hpp"

namespace ergmpi {

/// A distribution of statistics as weighted points: a sample, or an enumeration with its counts.
struct PointCloud {
  Matrix points;      ///< one a row
  Vector log_weight;  ///< up to a constant

  /// The chosen statistics of the draws, chain after chain, less `origin`.
  static PointCloud of(const Draws& draws, const Indices& chosen, const Vector& origin);

  /// The points' probabilities after adding `tilt` to the weights of the statistics.
  [[nodiscard]] Vector probabilities(const Vector& tilt) const;
  /// The log-likelihood of the origin, -log Σ exp(log_weight + tilt · point), and its derivatives in the tilt.
  [[nodiscard]] Expansion at(const Vector& tilt) const;
};

}  // namespace ergmpi
