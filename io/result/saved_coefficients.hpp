#pragma once

#include <string>
#include <vector>

#include "engine/sampling/simulate.hpp"

namespace ergmpi {

/// The coefficients that a result was fitted to or simulated at. Empty if it has none.
struct SavedCoefficients {
  std::vector<std::string> names;
  std::vector<double> values;
  Taper taper;
  std::string diagnosis;  ///< of a failed fit, whose values are only its last iterate
};

SavedCoefficients read_saved_coefficients(const std::string& address);

}  // namespace ergmpi
