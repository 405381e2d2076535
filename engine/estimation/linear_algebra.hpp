#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <vector>

// Statistics may differ in scale by many powers of ten, so each of these first scales its matrix to a unit diagonal.

namespace ergmpi {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;
using Indices = std::vector<Eigen::Index>;

inline Eigen::Map<const Vector> as_vector(std::span<const double> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}
inline std::span<const double> as_span(const Vector& vector) {
  return {vector.data(), static_cast<std::size_t>(vector.size())};
}

/// Solves with a symmetric matrix. One that is not positive definite gets the least ridge that makes it so.
Matrix solve_symmetric(const Matrix& matrix, const Matrix& right_side);
Matrix invert_symmetric(const Matrix& matrix);

bool is_positive_definite(const Matrix& matrix);

/// W such that rows with this covariance, times W, are uncorrelated with unit variance.
Matrix whitening(const Matrix& covariance);

/// A combination that has no variance under this covariance, if there is one. It involves only the first column that
/// the earlier ones explain, with weight 1, and those earlier ones.
std::optional<Vector> find_dependence(const Matrix& covariance);

/// `left` transposed times `right`. Dense products are compiled once, here.
Matrix cross_product(const Matrix& left, const Matrix& right);
Matrix product(const Matrix& left, const Matrix& right);

/// Of the columns.
Matrix covariance_of(const Matrix& rows);

}  // namespace ergmpi
