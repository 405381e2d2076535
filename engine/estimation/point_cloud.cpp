#include "engine/estimation/point_cloud.hpp"

#include <cmath>

namespace ergmpi {
namespace {

/// Turns logarithms into probabilities, and returns the logarithm of their former sum.
double normalise(Vector& values) {
  const double highest = values.maxCoeff();
  values = (values.array() - highest).exp();
  const double sum = values.sum();
  values /= sum;
  return highest + std::log(sum);
}

}  // namespace

PointCloud PointCloud::of(const Draws& draws, const Indices& chosen, const Vector& origin) {
  const auto count = static_cast<Eigen::Index>(draws.total());
  PointCloud cloud{Matrix(count, std::ssize(chosen)), Vector::Constant(count, -std::log(count))};
  for (Eigen::Index k = 0; k < cloud.points.cols(); ++k) {
    cloud.points.col(k) = as_vector(draws.series(chosen[k])).array() - origin[k];
  }
  return cloud;
}

Vector PointCloud::probabilities(const Vector& tilt) const {
  Vector result = log_weight + product(points, tilt);
  normalise(result);
  return result;
}

Expansion PointCloud::at(const Vector& tilt) const {
  Vector probability = log_weight + product(points, tilt);
  Expansion expansion;
  expansion.value = -normalise(probability);
  expansion.gradient = -cross_product(points, probability);
  const Matrix spread = probability.cwiseSqrt().asDiagonal() * (points.rowwise() + expansion.gradient.transpose());
  expansion.information = cross_product(spread, spread);
  return expansion;
}

}  // namespace ergmpi
