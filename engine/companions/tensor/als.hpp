#pragma once

#include <array>

#include "engine/companions/glm/matrices.hpp"
#include "engine/companions/tensor/sparse_array.hpp"

namespace ergmpi {

/// mean[l] + effects[0](l, i) + effects[1](l, j) + the sum over r of factors[0](r, i) factors[1](r, j) factors[2](r, l)
struct CpPoint {
  Vector mean;
  std::array<Matrix, 2> effects;  ///< each row sums to 0, as do those of the first two factors
  std::array<Matrix, 3> factors;
  double rss = 0;
  bool converged = false;

  [[nodiscard]] double predict(const ArrayCell& cell) const;
  /// The norm of each component.
  [[nodiscard]] Vector weights() const;

  void serialize(auto& archive) {
    archive_matrices(archive, mean, effects[0], effects[1], factors[0], factors[1], factors[2]);
    archive(rss, converged);
  }
};

struct AlsLimits {
  double tolerance;  ///< on the relative fall of the RSS in a cycle
  int cycles;
};

/// Least squares over the observed cells, from a random start. A cycle takes time in proportion to the listed cells
/// and the rank. A gap counts only by how far its prediction is beyond -1 to 2 times its layer's highest value: without
/// that, a hub's row and column would be fitted by one component that grows for ever on the diagonal.
CpPoint alternate_least_squares(const SparseArray& array, std::size_t rank, AlsLimits limits, Seed seed);

}  // namespace ergmpi
