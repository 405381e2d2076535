#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"

namespace ergmpi {

/// Whether the values are the same but for rounding.
bool is_level(const Eigen::Ref<const Vector>& values);

/// The convex hull of points in any number of dimensions, within the flat that they span. A maximum likelihood estimate
/// exists just if the observed statistics are inside the hull of the attainable ones (Barndorff-Nielsen).
class Hull {
 public:
  /// A point to a row.
  explicit Hull(const Matrix& points);

  /// A direction in which no point lies farther than this one; none if it is inside.
  std::optional<Vector> outward_direction(const Vector& point);

  /// Which of the points are on the boundary; empty if finding out takes more than that many multiplications.
  std::vector<std::uint8_t> boundary(double most_work);

 private:
  /// The normal of a facet that the point is on or beyond, scaled so that the facet's points have a product of 1.
  std::optional<Vector> facet_at(const Vector& point);
  /// The corner that is farthest beyond the plane with that normal, or else such a point, which becomes a corner.
  std::optional<Eigen::Index> corner_beyond(const Vector& normal, bool first_will_do);

  Vector centre_;
  Matrix frame_;   ///< takes a point less the centre to coordinates in which the points have unit covariance
  Matrix points_;  ///< in those coordinates, a point to a column
  double inner_radius_ = 0;
  std::vector<double> corners_;  ///< the points that have been needed so far, one after another
  Vector reach_;                 ///< of each point along the last normal that was tried on all of them
  double work_ = 0;
};

}  // namespace ergmpi
