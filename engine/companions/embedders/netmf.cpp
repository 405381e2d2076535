#include "engine/companions/embedders/netmf.hpp"

#include <algorithm>

#include "engine/companions/embedders/walk_matrix.hpp"
#include "engine/companions/glm/spectrum.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {
namespace {

constexpr Eigen::Index largest_subspace = 600;

/// An orthonormal basis of what the block adds to `basis`, which may have fewer columns than the block.
Matrix new_directions(Matrix block, const Matrix& basis) {
  const double noise = 1e-10 * block.colwise().squaredNorm().maxCoeff();
  block -= product(basis, cross_product(basis, block));
  const Eigenpairs axes = largest_eigenpairs(cross_product(block, block), block.cols());
  const Eigen::Index kept = (axes.values.array() > noise).count();
  return product(block, axes.vectors.leftCols(kept) * axes.values.head(kept).cwiseSqrt().cwiseInverse().asDiagonal());
}

/// Noise that a few steps of the walk have smoothed, which is nearly as good a start as a first pass would give.
Matrix smooth_noise(const WalkMatrix& matrix, Eigen::Index columns) {
  Random random(Seed{});
  Matrix noise(columns, matrix.actors.size());
  for (double& entry : noise.reshaped()) entry = random.uniform() - 0.5;
  for (std::size_t step = 0; step < matrix.window; ++step) {
    for (Eigen::Index row = 0; row < noise.cols(); ++row) {
      const auto partners =
          std::span(matrix.partners)
              .subspan(matrix.first_partner[row], matrix.first_partner[row + 1] - matrix.first_partner[row]);
      noise.col(row) /= 2;
      for (const std::uint32_t partner : partners)
        noise.col(row) += noise.col(partner) / static_cast<double>(2 * partners.size());
    }
  }
  return noise.transpose();
}

void append_columns(Matrix& matrix, const Matrix& columns) {
  matrix.conservativeResize(Eigen::NoChange, matrix.cols() + columns.cols());
  matrix.rightCols(columns.cols()) = columns;
}

}  // namespace

Netmf netmf(const Graph& graph, std::size_t dimensions, std::size_t window) {
  const WalkMatrix matrix(graph, window);
  const Eigen::Index size = std::ssize(matrix.actors);
  const auto wanted = static_cast<Eigen::Index>(dimensions);
  const Eigen::Index width = wanted + 16;
  const Eigen::Index passes = size > 5000 ? 3 : std::clamp<Eigen::Index>(largest_subspace / width, 4, 12);
  const bool exact = size <= std::max(largest_subspace, passes * width);

  Matrix basis(size, 0);
  Matrix image(size, 0);
  Matrix block = exact ? Matrix::Identity(size, size) : new_directions(smooth_noise(matrix, width), basis);
  for (Eigen::Index pass = 1; block.cols() > 0; ++pass) {
    append_columns(basis, block);
    block = matrix.times(block);
    append_columns(image, block);
    if (exact || pass == passes) break;
    block = new_directions(std::move(block), basis);
  }

  const Eigenpairs found = largest_eigenpairs(cross_product(basis, image), std::min(wanted, basis.cols()));
  Matrix vectors = product(basis, found.vectors);
  Netmf result{Matrix::Zero(graph.shape().actors, wanted), Vector::Zero(wanted)};
  const Matrix misfit = product(image, found.vectors) - vectors * found.values.asDiagonal();
  result.residual = exact ? 0 : misfit.norm() / found.values.norm();
  for (Eigen::Index axis = 0; axis < vectors.cols(); ++axis) {
    result.singular_values[axis] = std::abs(found.values[axis]);
    const double sign = vectors.col(axis).maxCoeff() < -vectors.col(axis).minCoeff() ? -1 : 1;
    result.coordinates(matrix.actors, axis) = sign * std::sqrt(result.singular_values[axis]) * vectors.col(axis);
  }
  return result;
}

}  // namespace ergmpi
