#include "engine/degeneracy/coefficient_grid.hpp"

#include <algorithm>
#include <ranges>

#include "engine/model/model.hpp"

namespace ergmpi {

std::size_t CoefficientGrid::size() const {
  std::size_t points = 1;
  for (const Axis& axis : axes) points *= axis.values.size();
  return points;
}

std::vector<double> CoefficientGrid::coefficients(std::size_t point) const {
  std::vector<double> all = base;
  for (const Axis& axis : axes | std::views::reverse) {
    all[axis.coefficient] = axis.values[point % axis.values.size()];
    point /= axis.values.size();
  }
  return all;
}

GridRows::GridRows(const CoefficientGrid& grid, const Model& model, bool along_edges)
    : grid_(grid), strides_(grid.axes.size()) {
  std::vector<std::size_t> decay_axes;
  for (std::size_t axis = grid.axes.size(), stride = 1; axis-- > 0; stride *= grid.axes[axis].values.size()) {
    const auto& [coefficient, values] = grid.axes[axis];
    const std::string& name = model.names()[coefficient];
    strides_[axis] = stride;
    if (along_edges && !along_ && (name == "edges" || name == "offset(edges)")) {
      along_ = axis;
      stretches_ = (values.size() + longest_row - 1) / longest_row;
      per_decays_ *= stretches_;
    } else if (std::ranges::count(model.decays(), coefficient, &Decay::index) > 0) {
      decay_axes.push_back(axis);
      size_ *= values.size();
    } else {
      across_.push_back(axis);
      per_decays_ *= values.size();
    }
  }
  across_.insert(across_.end(), decay_axes.begin(), decay_axes.end());
  size_ *= per_decays_;
}

GridRow GridRows::operator[](std::size_t index) const {
  GridRow row{{}, {0}, 0, 1};
  const std::size_t first = index % stretches_ * longest_row;
  index /= stretches_;
  for (const std::size_t axis : across_) {
    const std::size_t length = grid_.axes[axis].values.size();
    row.first_point += index % length * strides_[axis];
    index /= length;
  }
  row.coefficients = grid_.coefficients(row.first_point);
  if (!along_) return row;

  const auto& [coefficient, values] = grid_.axes[*along_];
  const auto stretch = std::span(values).subspan(first, std::min(longest_row, values.size() - first));
  row.coefficients[coefficient] = std::ranges::min(stretch);
  row.tilts.assign(stretch.begin(), stretch.end());
  for (double& tilt : row.tilts) tilt -= row.coefficients[coefficient];
  row.stride = strides_[*along_];
  row.first_point += first * row.stride;
  return row;
}

}  // namespace ergmpi
