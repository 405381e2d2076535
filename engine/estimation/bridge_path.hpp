#pragma once

#include <span>
#include <vector>

#include "engine/estimation/fitting.hpp"
#include "engine/sampling/target.hpp"

namespace ergmpi {

/// A curve of models from a base, at time 0, to the estimate, at time 1. Any curve gives the same log-likelihood, but
/// one that keeps the networks like the observed one has less variance and stays clear of degeneracy. So the dependent
/// coefficients grow linearly, and the others follow a cubic whose end slopes hold their own statistics steady.
class BridgePath {
 public:
  /// The straight path.
  BridgePath(const Fitting& fitting, std::vector<double> base);

  /// Bends the path, given samples at its two ends.
  void bend(const Fitting& fitting, const Draws& at_base, const Draws& at_estimate);

  [[nodiscard]] Target target(double time, bool impute) const;
  /// The derivative in time of the log-density of each draw, up to the normalising constant.
  [[nodiscard]] std::vector<double> rates(double time, const Draws& draws) const;

 private:
  [[nodiscard]] std::vector<double> velocity(double time) const;

  std::vector<double> base_;
  std::vector<double> estimate_;
  Taper taper_;
  std::vector<double> start_bend_;  ///< the slopes at the ends, less the straight path's
  std::vector<double> end_bend_;
};

}  // namespace ergmpi
