#include "engine/companions/glm/spectrum.hpp"

#include <Eigen/Eigenvalues>

namespace ergmpi {

Eigenpairs largest_eigenpairs(const Matrix& symmetric, Eigen::Index count) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  const Vector& rising = solver.eigenvalues();
  Indices chosen;
  for (Eigen::Index low = 0, high = rising.size() - 1; std::ssize(chosen) < count;) {
    chosen.push_back(-rising[low] > rising[high] ? low++ : high--);
  }
  return {rising(chosen), solver.eigenvectors()(Eigen::indexing::all, chosen)};
}

double least_eigenvalue(const Matrix& symmetric) {
  // A small eigenvalue is lost to rounding beside large ones, but is the largest of the inverse.
  if (is_positive_definite(symmetric)) return 1 / largest_eigenpairs(invert_symmetric(symmetric), 1).values[0];
  return std::min(0.0, largest_eigenpairs(symmetric, symmetric.rows()).values.minCoeff());
}

}  // namespace ergmpi
