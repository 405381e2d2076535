#include "engine/estimation/coupled_covariance.hpp"

#include <algorithm>
#include <cmath>

#include "engine/estimation/point_cloud.hpp"

namespace ergmpi {
namespace {

/// The draws at the group's coefficients plus, and then minus, each column of `steps`.
std::vector<Draws> draw_coupled(Fitting& fitting, const ChainGroup& group, const Matrix& steps,
                                const RoughCovariance& rough) {
  const double draws = 16 + (rough.effective_draws / 8 / static_cast<double>(steps.cols()));
  const auto chains = std::min(group.size(), 1 + static_cast<std::size_t>(draws / 64));
  std::vector<ChainGroup> copies;
  for (Eigen::Index k = 0; k < 2 * steps.cols(); ++k) {
    ChainGroup& copy =
        copies.emplace_back(fitting.model, group.target, group.seed.then("coupled").then(group.legs), chains);
    std::copy_n(group.networks.begin(), chains, copy.networks.begin());
    for (Eigen::Index row = 0; row < steps.rows(); ++row) {
      copy.target.coefficients[fitting.free[row]] += (k % 2 == 0 ? 1 : -1) * steps(row, k / 2);
    }
  }
  // After this burn-in the copies' distance from one another is right to a part in a thousand.
  const Schedule schedule{static_cast<std::uint64_t>(4 * rough.autocorrelation_time),
                          1 + static_cast<std::uint64_t>(rough.autocorrelation_time / 2),
                          static_cast<std::size_t>(std::ceil(draws / static_cast<double>(chains)))};
  std::vector<Draws> drawn = run_groups(fitting.shared, fitting.team, copies, std::vector(copies.size(), schedule));
  for (const ChainGroup& copy : copies) fitting.fit.proposals += copy.proposals;
  return drawn;
}

}  // namespace

// All is done for uncorrelated combinations of the statistics, where the sample's covariance is the identity.
Matrix coupled_covariance(Fitting& fitting, const ChainGroup& group, const RoughCovariance& rough) {
  constexpr double step = 0.1;  // in deviations
  constexpr double draws_per_effective = 3;
  const Matrix directions = whitening(rough.covariance);
  const Eigen::Index size = directions.cols();
  const std::vector<Draws> drawn = draw_coupled(fitting, group, step * directions, rough);

  // Each entry is the mean of three estimates, weighted by their precisions: the sample's, and a slope either way.
  Matrix precisions = Matrix::Constant(size, size, rough.effective_draws / 2);
  precisions.diagonal() /= 2;
  Matrix sums = precisions.diagonal().asDiagonal();
  const auto points = [&](Eigen::Index copy) {
    return PointCloud::of(drawn[copy], fitting.free, Vector::Zero(size)).points;
  };
  for (Eigen::Index k = 0; k < size; ++k) {
    const Matrix slopes = product(points(2 * k) - points((2 * k) + 1), directions) / (2 * step);
    const Vector precision =
        (static_cast<double>(slopes.rows()) / draws_per_effective) / (covariance_of(slopes).diagonal().array() + 1e-12);
    precisions.col(k) += precision;
    sums.col(k) += precision.cwiseProduct(slopes.colwise().mean().transpose());
  }
  const Matrix sharpened = (sums + sums.transpose()).cwiseQuotient(precisions + precisions.transpose());
  const Matrix back = cross_product(directions, rough.covariance);  // the inverse of `directions`
  return cross_product(back, product(sharpened, back));
}

}  // namespace ergmpi
