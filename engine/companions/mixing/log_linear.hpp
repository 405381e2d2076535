#pragma once

#include <cstddef>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"

namespace ergmpi {

/// A Poisson count whose log mean is its offset plus a few of the effects.
struct LogLinearCell {
  double count = 0;
  double offset = 0;
  Indices effects;  ///< one that is listed twice counts twice; no two cells have the same
};

struct LogLinearFit {
  std::vector<double> fitted;
  /// Infinite if empty cells drive the effect there; NaN if others can stand in for it.
  std::vector<double> estimate;
  std::vector<double> std_error;
  std::size_t parameters = 0;  ///< the rank of the design
};

/// Maximum likelihood, extended to the boundary: empty cells that the model can fit exactly get a mean of 0, and the
/// rest is fitted without them (Fienberg and Rinaldo 2012).
LogLinearFit fit_log_linear(const std::vector<LogLinearCell>& cells, Eigen::Index effects);

/// A count's part of the Poisson deviance.
double cell_deviance(double count, double mean);

}  // namespace ergmpi
