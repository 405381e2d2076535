#pragma once

#include <limits>
#include <string>
#include <vector>

#include "engine/companions/glm/family.hpp"

namespace ergmpi {

/// A maximum of a likelihood that treats its rows as independent. Vectors have an entry for each coefficient, and
/// covariances a row and a column; they are NaN where undefined.
struct GlmFit {
  static constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

  Family family = Family::binomial;
  std::string diagnosis;  ///< why there is no estimate, and what to change; empty if there is one

  std::vector<std::string> names;
  std::vector<double> estimate;  ///< may be infinite
  std::vector<bool> offset;
  std::vector<double> classical_vcov;  ///< the inverse information
  std::vector<double> robust_vcov;     ///< a sandwich

  double rows = 0;
  double loglik = undefined;
  double residual_variance = undefined;  ///< of a Gaussian response

  GlmFit() = default;
  /// With nothing estimated yet.
  GlmFit(const ResponseSummary& response, std::vector<std::string> coefficients);
};

/// The roots of a covariance's diagonal; NaN where that is negative.
std::vector<double> standard_errors(const std::vector<double>& covariance);

}  // namespace ergmpi
