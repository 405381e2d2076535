#pragma once

#include <span>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"

namespace ergmpi {

/// Further parameters on which the observed statistics depend and the normaliser does not, such as a GERGM's
/// regression. A fit maximises over them at every step. Like unobserved dyads, they then move the observed statistics
/// with the weights, and cost the information by which they do.
class Profile {
 public:
  struct Observation {
    std::vector<double> statistics;
    Matrix slopes;  ///< of those in the weights
  };

  virtual ~Profile() = default;
  virtual Observation observe(std::span<const double> weights) = 0;
};

}  // namespace ergmpi
