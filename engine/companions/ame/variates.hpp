#pragma once

#include <boost/math/special_functions/erf.hpp>
#include <boost/random/chi_squared_distribution.hpp>
#include <boost/random/exponential_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <cmath>
#include <numbers>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

inline double normal_density(double x) { return std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi); }
inline double normal_cdf(double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; }
inline double normal_quantile(double share) {
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return std::numbers::sqrt2 * boost::math::erf_inv((2 * share) - 1, InDoubles());
}

inline double draw_normal(Random& random) { return boost::random::normal_distribution<double>()(random); }
inline double draw_chi_squared(double freedom, Random& random) {
  return boost::random::chi_squared_distribution<double>(freedom)(random);
}

/// A standard normal variate, given that it exceeds `floor`. Any floor takes under two tries on average.
inline double draw_normal_above(double floor, Random& random) {
  if (floor > 0.6) {  // Robert (1995)
    const double rate = (floor + std::sqrt((floor * floor) + 4)) / 2;
    const boost::random::exponential_distribution<double> exponential;
    for (;;) {
      const double value = floor + (exponential(random) / rate);
      if (2 * exponential(random) >= (value - rate) * (value - rate)) return value;
    }
  }
  for (;;) {
    const double either = draw_normal(random);
    const double value = floor > 0 ? std::abs(either) : either;
    if (!(value <= floor)) return value;
  }
}

inline Matrix draw_normals(Eigen::Index rows, Eigen::Index columns, Random& random) {
  Matrix normals(rows, columns);
  std::generate_n(normals.data(), normals.size(), [&] { return draw_normal(random); });
  return normals;
}

/// The inverse of an inverse Wishart variate with that scale, by Bartlett's decomposition.
inline Matrix draw_precision(const Matrix& scale, double freedom, Random& random) {
  Matrix lower = Matrix::Zero(scale.rows(), scale.cols());
  for (Eigen::Index row = 0; row < lower.rows(); ++row) {
    for (Eigen::Index column = 0; column < row; ++column) lower(row, column) = draw_normal(random);
    lower(row, row) = std::sqrt(draw_chi_squared(freedom - static_cast<double>(row), random));
  }
  const Matrix root = product(whitening(scale), lower);
  return product(root, root.transpose());
}

}  // namespace ergmpi
