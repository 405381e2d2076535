#include "engine/estimation/linear_algebra.hpp"

#include <Eigen/Cholesky>
#include <cmath>

namespace ergmpi {
namespace {

struct ScaledCholesky {
  Vector scale;
  Eigen::LLT<Matrix> factor;

  explicit ScaledCholesky(const Matrix& matrix)
      : scale(matrix.diagonal().unaryExpr(
            [](double x) { return std::abs(x) > 1e-290 ? 1 / std::sqrt(std::abs(x)) : 1; })) {
    Matrix scaled = scale.asDiagonal() * matrix * scale.asDiagonal();
    double ridge = 1e-15;
    for (int attempt = 0; attempt < 20 && factor.compute(scaled).info() != Eigen::Success; ++attempt) {
      ridge *= 10;
      scaled.diagonal().array() += ridge;
    }
  }
};

}  // namespace

Matrix solve_symmetric(const Matrix& matrix, const Matrix& right_side) {
  const ScaledCholesky cholesky(matrix);
  const Matrix solution = cholesky.factor.solve(Matrix(cholesky.scale.asDiagonal() * right_side));
  return cholesky.scale.asDiagonal() * solution;
}

Matrix invert_symmetric(const Matrix& matrix) {
  return solve_symmetric(matrix, Matrix::Identity(matrix.rows(), matrix.cols()));
}

bool is_positive_definite(const Matrix& matrix) { return Eigen::LLT<Matrix>(matrix).info() == Eigen::Success; }

Matrix whitening(const Matrix& covariance) {
  const ScaledCholesky cholesky(covariance);
  const Matrix inverse = cholesky.factor.matrixU().solve(Matrix::Identity(covariance.rows(), covariance.cols()));
  return cholesky.scale.asDiagonal() * inverse;
}

std::optional<Vector> find_dependence(const Matrix& covariance) {
  constexpr double least_unexplained_sd = 3e-6;
  const ScaledCholesky cholesky(covariance);
  const Matrix& lower = cholesky.factor.matrixLLT();
  for (Eigen::Index column = 0; column < lower.cols(); ++column) {
    if (lower(column, column) > least_unexplained_sd) continue;
    const Vector slopes =
        solve_symmetric(covariance.topLeftCorner(column, column), covariance.col(column).head(column));
    Vector combination = Vector::Unit(lower.cols(), column);
    for (Eigen::Index earlier = 0; earlier < column; ++earlier) {
      const bool matters = std::abs(slopes[earlier]) * cholesky.scale[column] > 1e-5 * cholesky.scale[earlier];
      if (matters) combination[earlier] = -slopes[earlier];
    }
    return combination;
  }
  return std::nullopt;
}

Matrix cross_product(const Matrix& left, const Matrix& right) { return left.transpose() * right; }

Matrix product(const Matrix& left, const Matrix& right) { return left * right; }

Matrix covariance_of(const Matrix& rows) {
  const Matrix centred = rows.rowwise() - rows.colwise().mean();
  return cross_product(centred, centred) / static_cast<double>(rows.rows() - 1);
}

}  // namespace ergmpi
