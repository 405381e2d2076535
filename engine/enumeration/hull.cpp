#include "engine/enumeration/hull.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace ergmpi {
namespace {

constexpr double hull_tolerance = 1e-9;

/// Columns that vary, and that determine the others.
Indices spanning_columns(const Matrix& points) {
  Indices kept;
  for (Eigen::Index column = 0; column < points.cols(); ++column) {
    if (!is_level(points.col(column))) kept.push_back(column);
  }
  if (kept.empty()) return kept;
  const Matrix covariance = covariance_of(points);
  while (const auto combination = find_dependence(covariance(kept, kept))) {
    Eigen::Index last = combination->size() - 1;
    while ((*combination)[last] == 0) --last;
    kept.erase(kept.begin() + last);
  }
  return kept;
}

}  // namespace

bool is_level(const Eigen::Ref<const Vector>& values) {
  return values.maxCoeff() - values.minCoeff() <= 1e-10 * values.cwiseAbs().maxCoeff();
}

Hull::Hull(const Matrix& points) : centre_(points.colwise().mean()) {
  const Indices kept = spanning_columns(points);
  frame_ = Matrix::Zero(points.cols(), std::ssize(kept));
  if (!kept.empty()) frame_(kept, Eigen::indexing::all) = whitening(covariance_of(points(Eigen::indexing::all, kept)));
  points_ = product(points.rowwise() - centre_.transpose(), frame_).transpose();
  // Points of mean 0 and variance 1 that reach no farther than R on one side reach at least 1 / R on the other.
  if (!kept.empty()) inner_radius_ = 0.25 / points_.colwise().norm().maxCoeff();
}

std::optional<Vector> Hull::outward_direction(const Vector& point) {
  const std::optional<Vector> normal = facet_at(frame_.transpose().lazyProduct(point - centre_));
  if (!normal) return std::nullopt;
  const Vector direction = frame_.lazyProduct(*normal);
  return (direction.array().abs() > 1e-7 * normal->norm() * frame_.rowwise().norm().array()).select(direction, 0);
}

std::vector<std::uint8_t> Hull::boundary(double most_work) {
  std::vector<std::uint8_t> flags(points_.cols());
  for (Eigen::Index index = 0; index < points_.cols(); ++index) {
    if (work_ > most_work) return {};
    if (flags[index] != 0 || !facet_at(points_.col(index))) continue;
    for (Eigen::Index other = 0; other < points_.cols(); ++other) {
      if (reach_[other] > 1 - hull_tolerance) flags[other] = 1;
    }
  }
  return flags;
}

// The simplex method writes the point as a sum of corners with the least total weight, which is under 1 just if the
// point is inside. It starts from points on the axes, near enough to the centre to be inside themselves.
std::optional<Vector> Hull::facet_at(const Vector& point) {
  const Eigen::Index size = point.size();
  Matrix inverse = point.unaryExpr([&](double x) { return std::copysign(1 / inner_radius_, x); }).asDiagonal();
  for (Eigen::Index step = 0; step < 10'000 * (size + 1); ++step) {
    const Vector weights = inverse.lazyProduct(point);
    if (weights.sum() < 1 - hull_tolerance) return std::nullopt;
    Vector normal = inverse.colwise().sum();
    const std::optional<Eigen::Index> corner = corner_beyond(normal, step > 50 * size);  // Bland's rule ends a cycle
    if (!corner) return normal;

    const Vector rates = inverse.lazyProduct(Eigen::Map<const Vector>(&corners_[*corner * size], size));
    Eigen::Index leaving = 0;
    (rates.array() > 1e-9).select(weights.array().max(0) / rates.array(), HUGE_VAL).minCoeff(&leaving);
    const Eigen::RowVectorXd pivot = inverse.row(leaving) / rates[leaving];
    inverse -= rates.lazyProduct(pivot);
    inverse.row(leaving) = pivot;
  }
  throw std::runtime_error("The search for a facet of the attainable statistics did not end.");
}

std::optional<Eigen::Index> Hull::corner_beyond(const Vector& normal, bool first_will_do) {
  const Eigen::Index size = normal.size();
  const Eigen::Map<const Matrix> corners(corners_.data(), size, std::ssize(corners_) / size);
  work_ += static_cast<double>(corners.size() + (4 * size * size) + 200);
  std::optional<Eigen::Index> farthest;
  double greatest = 1 + hull_tolerance;
  for (Eigen::Index index = 0; index < corners.cols() && !(first_will_do && farthest); ++index) {
    if (const double reach = corners.col(index).dot(normal); reach > greatest) {
      greatest = reach;
      farthest = index;
    }
  }
  if (farthest) return farthest;

  work_ += static_cast<double>(points_.size());
  reach_ = points_.transpose().lazyProduct(normal);
  Eigen::Index point = 0;
  if (reach_.maxCoeff(&point) <= greatest) return std::nullopt;
  corners_.insert(corners_.end(), points_.col(point).begin(), points_.col(point).end());
  return corners.cols();
}

}  // namespace ergmpi
