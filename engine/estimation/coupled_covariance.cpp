#include "engine/estimation/coupled_covariance.hpp"

#include <algorithm>
#include <cmath>

#include "engine/estimation/point_cloud.hpp"

namespace ergmpi {

Matrix coupled_covariance(Fitting& fitting, const ChainGroup& group, const Matrix& rough, double time, double draws) {
  const Indices& free = fitting.free;
  // Steps of a tenth of a deviation, in directions whose effects are uncorrelated however alike the statistics are.
  const Matrix steps = whitening(rough) / 10;
  const auto chains = std::min(group.size(), 1 + static_cast<std::size_t>(draws / 32));
  std::vector<ChainGroup> copies;
  for (Eigen::Index k = 0; k < 2 * steps.cols(); ++k) {
    ChainGroup& copy =
        copies.emplace_back(fitting.model, group.target, group.seed.then("coupled").then(group.legs), chains);
    std::copy_n(group.networks.begin(), chains, copy.networks.begin());
    for (std::size_t row = 0; row < free.size(); ++row) {
      copy.target.coefficients[free[row]] += (k % 2 == 0 ? 1 : -1) * steps(static_cast<Eigen::Index>(row), k / 2);
    }
  }
  // The copies' distance from one another must be right to a part in a thousand.
  const Schedule schedule{static_cast<std::uint64_t>(4 * time), 1 + static_cast<std::uint64_t>(time / 2),
                          static_cast<std::size_t>(std::ceil(2 * draws / static_cast<double>(chains)))};
  const std::vector<Draws> drawn =
      run_groups(fitting.shared, fitting.team, copies, std::vector(copies.size(), schedule));

  Matrix shifts = Matrix::Zero(steps.rows(), steps.cols());
  for (Eigen::Index k = 0; k < 2 * steps.cols(); ++k) {
    const Vector mean = PointCloud::of(drawn[k], free, Vector::Zero(steps.rows())).points.colwise().mean();
    shifts.col(k / 2) += (k % 2 == 0 ? 0.5 : -0.5) * mean;
    fitting.fit.proposals += copies[k].proposals;
  }
  // Symmetric along the steps, where its errors are alike, and then taken back to the statistics.
  const Matrix along = cross_product(steps, shifts);
  const Matrix back = 100 * cross_product(steps, rough);  // the inverse of `steps`
  return cross_product(back, product((along + along.transpose()) / 2, back));
}

}  // namespace ergmpi
