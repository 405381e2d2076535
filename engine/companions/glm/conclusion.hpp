#pragma once

#include <span>
#include <string>

#include "engine/companions/glm/glm_fit.hpp"
#include "engine/estimation/newton.hpp"

// From sums of `RowFit`s to a `GlmFit`. `free` lists the coefficients that the sums' entries belong to.

namespace ergmpi {

/// The sum as a function of the free coefficients, on the scale that `maximise` expects.
Expansion as_objective(const Expansion& sum, const Indices& free, const ResponseSummary& response);

/// What to change, if the columns with a weight in `combination` are linearly dependent.
std::string diagnose_dependence(std::span<const std::string> names, const Indices& free, const Vector& combination);
/// Likewise for any maximum that was not found.
std::string diagnose(std::span<const std::string> names, const Indices& free, const Maximum& maximum);

/// Sets the likelihood and both covariances from the objective at its maximum and the covariance of the score, or else
/// the diagnosis.
void conclude(GlmFit& fit, const ResponseSummary& response, const Indices& free, const Expansion& objective,
              const Matrix& score_covariance);

/// The entries of a square matrix that is stored row after row.
Matrix covariance_among(const std::vector<double>& covariance, const Indices& chosen);

}  // namespace ergmpi
