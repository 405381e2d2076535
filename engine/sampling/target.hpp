#pragma once

#include <vector>

#include "engine/sampling/simulate.hpp"

namespace ergmpi {

/// The distribution that a chain draws from, given its model.
struct Target {
  std::vector<double> coefficients;
  Taper taper;
  bool impute = false;  ///< only the unobserved dyads are free

  void serialize(auto& archive) { archive(coefficients, taper, impute); }
};

}  // namespace ergmpi
