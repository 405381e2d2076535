#include "engine/degeneracy/attainable_set.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/enumeration/hull.hpp"
#include "engine/model/model.hpp"

namespace ergmpi {
namespace {

std::vector<std::uint64_t> outline_of(const Matrix& points, const std::vector<std::uint8_t>& on_boundary) {
  std::vector<std::uint64_t> rows;
  for (std::size_t row = 0; row < on_boundary.size(); ++row) {
    if (on_boundary[row] != 0) rows.push_back(row);
  }
  const Eigen::RowVector2d centre = points.colwise().mean();
  const Eigen::RowVector2d extent = points.colwise().maxCoeff() - points.colwise().minCoeff();
  std::ranges::stable_sort(rows, {}, [&](std::uint64_t row) {
    const Eigen::RowVector2d offset = points.row(static_cast<Eigen::Index>(row)) - centre;
    return std::atan2(offset[1] * extent[0], offset[0] * extent[1]);
  });
  return rows;
}

}  // namespace

AttainableSet AttainableSet::of(const Attainable& all, const Model& model, const std::vector<double>& coefficients) {
  constexpr double most_work = 2e10;
  const std::vector<double> masses = all.log_masses(model.weights(coefficients));
  Attainable table{all.width, {}, {}};
  for (std::size_t row = 0; row < all.size(); ++row) {
    if (masses[row] == -HUGE_VAL) continue;
    table.values.insert(table.values.end(), all.row(row).begin(), all.row(row).end());
    table.counts.push_back(all.counts[row]);
  }
  Indices estimated;
  for (std::size_t index = 0; index < model.size(); ++index) {
    const bool is_decay = std::ranges::count(model.decays(), index, &Decay::index) > 0;
    if (!is_decay && !model.is_offset(index)) estimated.push_back(static_cast<Eigen::Index>(index));
  }
  const Eigen::Map<const Matrix> columns(table.values.data(), static_cast<Eigen::Index>(table.width),
                                         std::ssize(table.counts));
  const Matrix points = columns(estimated, Eigen::indexing::all).transpose();
  AttainableSet set{std::move(table), Hull(points).boundary(most_work), {}};
  if (points.cols() == 2) set.outline = outline_of(points, set.on_boundary);
  return set;
}

}  // namespace ergmpi
