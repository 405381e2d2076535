#pragma once

#include <cstdint>
#include <vector>

#include "engine/companions/ame/ame_data.hpp"

namespace ergmpi {

/// One point of the posterior, in the data's `unit`.
struct AmeParameters {
  std::uint64_t sweep = 0;  ///< how many led here
  Vector coefficients;
  Matrix effects;  ///< (actor, side)
  Matrix effect_precision;
  Matrix positions;  ///< U and, if directed, V to the right of it
  Matrix position_precision;
  Vector eigenvalues;      ///< Λ; ones if directed
  double variance = 1;     ///< of an error
  double reciprocity = 0;  ///< the correlation of a pair's errors

  /// Sets a square matrix to the covariates' and additive effects' part of each dyad's mean.
  void fill_additive(const AmeData& data, Matrix& means) const;
  /// Likewise for the multiplicative part.
  void fill_multiplicative(Matrix& means) const;
  /// The coefficients and then the `variance_names`, in the response's own units.
  void append_scalars(const AmeData& data, std::vector<double>& row) const;

  void serialize(auto& archive) {
    archive(sweep, variance, reciprocity);
    archive_matrices(archive, coefficients, effects, effect_precision, positions, position_precision, eigenvalues);
  }
};

/// The nearest matrix of a lower rank, as `left` × diag(`scales`) × `right`'. Each column's largest entry on the left
/// is positive.
struct Factors {
  Vector scales;
  Matrix left;
  Matrix right;

  /// By eigenvalues if the matrix is symmetric, and else by singular values.
  Factors(const Matrix& matrix, Eigen::Index rank, bool symmetric);
};

}  // namespace ergmpi
