#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/parallel/bytes.hpp"

namespace ergmpi {

/// Column after column.
inline std::span<const double> cells_of(const Matrix& matrix) {
  return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}

/// Row after row, as results are stored.
inline std::vector<double> rows_of(const Matrix& matrix) {
  const Matrix transposed = matrix.transpose();
  return {transposed.data(), transposed.data() + transposed.size()};
}

/// Saves or loads matrices and vectors of doubles.
void archive_matrices(auto& archive, auto&... matrices) {
  const auto one = [&](auto& matrix) {
    std::array<Eigen::Index, 2> extent{matrix.rows(), matrix.cols()};
    archive(cereal::binary_data(extent.data(), sizeof extent));
    matrix.resize(extent[0], extent[1]);
    if (matrix.size() > 0) archive(cereal::binary_data(matrix.data(), matrix.size() * sizeof(double)));
  };
  (one(matrices), ...);
}

}  // namespace ergmpi
