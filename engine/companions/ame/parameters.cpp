#include "engine/companions/ame/parameters.hpp"

#include "engine/companions/glm/spectrum.hpp"

namespace ergmpi {

void AmeParameters::fill_additive(const AmeData& data, Matrix& means) const {
  means.resize(data.actors, data.actors);
  Eigen::Map<Vector>(means.data(), means.size()).noalias() = data.covariates * coefficients;
  for (Eigen::Index head = 0; head < data.actors; ++head) {
    means.col(head).array() += effects.col(0).array() + effects(head, data.sides - 1);
  }
  means.diagonal().setZero();
}

void AmeParameters::fill_multiplicative(Matrix& means) const {
  const Eigen::Index rank = eigenvalues.size();
  means.setZero(positions.rows(), positions.rows());
  for (Eigen::Index head = 0; head < means.cols(); ++head) {
    for (Eigen::Index k = 0; k < rank; ++k) {
      means.col(head) += positions.col(k) * (eigenvalues[k] * positions(head, positions.cols() - rank + k));
    }
  }
  means.diagonal().setZero();
}

void AmeParameters::append_scalars(const AmeData& data, std::vector<double>& row) const {
  const double squared_unit = data.unit * data.unit;
  for (const double coefficient : coefficients) row.push_back(coefficient * data.unit);
  const Matrix covariance = invert_symmetric(effect_precision) * squared_unit;
  row.push_back(covariance(0, 0));
  if (data.directed()) row.insert(row.end(), {covariance(0, 1), covariance(1, 1), reciprocity});
  if (!data.binary()) row.push_back(variance * squared_unit);
  if (data.rank == 0) return;
  const Matrix senders = positions.leftCols(data.rank) * eigenvalues.asDiagonal();
  const Matrix receivers = positions.rightCols(data.rank);
  const double squares = cross_product(senders, senders).cwiseProduct(cross_product(receivers, receivers)).sum() -
                         senders.cwiseProduct(receivers).rowwise().sum().squaredNorm();
  row.push_back(squares / (2 * data.pairs()) * squared_unit);
}

Factors::Factors(const Matrix& matrix, Eigen::Index rank, bool symmetric) {
  Eigenpairs pairs = largest_eigenpairs(symmetric ? matrix : product(matrix, matrix.transpose()), rank);
  left = std::move(pairs.vectors);
  for (auto column : left.colwise()) column *= column.maxCoeff() < -column.minCoeff() ? -1 : 1;
  scales = symmetric ? pairs.values : pairs.values.cwiseAbs().cwiseSqrt();
  right = symmetric ? left : cross_product(matrix, left).colwise().normalized();
}

}  // namespace ergmpi
