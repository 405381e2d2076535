#pragma once

#include "engine/estimation/linear_algebra.hpp"

namespace ergmpi {

struct Eigenpairs {
  Vector values;
  Matrix vectors;  ///< orthonormal columns
};

/// Of a dense symmetric matrix, by falling absolute value.
Eigenpairs largest_eigenpairs(const Matrix& symmetric, Eigen::Index count);

/// Of a symmetric matrix whose rows may differ in scale by many powers of ten. Its sign can be relied on.
double least_eigenvalue(const Matrix& symmetric);

}  // namespace ergmpi
