#include "io/report/grid_slice.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

#include "io/text/grid_text.hpp"
#include "io/text/printable.hpp"

namespace ergmpi {
namespace {

constexpr plot::Ink untrusted_ink = plot::pen(plot::vermilion, 1);

/// At most `most` places on an axis, evenly spread in the order of their values.
std::vector<std::size_t> spread_places(const std::vector<double>& values, std::size_t most) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t place) { return values[place]; });
  if (order.size() <= most) return order;
  std::vector<std::size_t> places(most);
  for (std::size_t step = 0; step < most; ++step) places[step] = order[step * (order.size() - 1) / (most - 1)];
  return places;
}

/// In the grid's order.
std::vector<std::size_t> longest_axes(const CoefficientGrid& grid, std::size_t most) {
  std::vector<std::size_t> axes(grid.axes.size());
  std::iota(axes.begin(), axes.end(), 0);
  const auto length = [&](std::size_t axis) { return grid.axes[axis].values.size(); };
  std::ranges::stable_sort(axes, std::greater{}, length);
  while (axes.size() > most || (axes.size() > 1 && length(axes.back()) == 1)) axes.pop_back();
  std::ranges::sort(axes);
  return axes;
}

}  // namespace

GridSlice::GridSlice(const GridHeading& heading, std::size_t dimensions) : points_{0} {
  const std::vector<std::size_t> shown = longest_axes(heading.grid, dimensions);
  std::size_t stride = heading.grid.size();
  for (std::size_t axis = 0; axis < heading.grid.axes.size(); ++axis) {
    const auto& [coefficient, values] = heading.grid.axes[axis];
    const std::string& name = heading.names[coefficient];
    stride /= values.size();
    std::vector<std::size_t> places = spread_places(values, shown.size() == 1 ? 501 : 125);
    if (std::ranges::count(shown, axis) == 0) {
      places = {places[places.size() / 2]};
      remark_ += fmt::format(" The coefficient of {} is {:.4g}.", name, values[places[0]]);
    } else {
      axes_.push_back({name, {}});
      for (const std::size_t place : places) axes_.back().values.push_back(values[place]);
      if (places.size() < values.size())
        remark_ += fmt::format(" {} of the {} values of {} are shown.", places.size(), values.size(), name);
    }
    std::vector<std::size_t> points;
    for (const std::size_t place : places) {
      for (const std::size_t point : points_) points.push_back(point + (place * stride));
    }
    points_ = std::move(points);
  }
  if (const std::string held = held_line(heading); !held.empty()) remark_ += " " + printable_line(held) + ".";
}

std::vector<double> GridSlice::pick(std::span<const double> all, std::size_t width, std::size_t column) const {
  std::vector<double> values(points_.size());
  std::ranges::transform(points_, values.begin(), [&](std::size_t point) { return all[(point * width) + column]; });
  return values;
}

std::vector<bool> GridSlice::pick(const std::vector<bool>& all) const {
  std::vector<bool> flags(points_.size());
  std::transform(points_.begin(), points_.end(), flags.begin(), [&](std::size_t point) { return all[point]; });
  return flags;
}

plot::Panel GridSlice::panel(std::string title) const {
  const auto axis = [&](std::size_t index) {
    return index < axes_.size() ? "Coefficient of " + axes_[index].name : "";
  };
  return {std::move(title), axis(0), axis(1)};
}

std::vector<plot::Point> GridSlice::curve(std::span<const double> values) const {
  std::vector<plot::Point> points(values.size());
  for (std::size_t index = 0; index < points.size(); ++index) points[index] = {axes_[0].values[index], values[index]};
  return points;
}

void GridSlice::mark_untrusted(plot::Panel& panel, const std::vector<bool>& trusted,
                               std::span<const double> values) const {
  std::vector<bool> untrusted = pick(trusted);
  untrusted.flip();
  if (is_plane()) {
    cells().cross_out(panel, untrusted, untrusted_ink);
    return;
  }
  std::vector<plot::Point> points = curve(values);
  for (std::size_t index = 0; index < points.size(); ++index) {
    if (!untrusted[index]) points[index].y = std::nan("");
  }
  panel.dots(std::move(points), untrusted_ink, 5, plot::Symbol::cross);
}

void GridSlice::explain_untrusted(plot::Figure& figure, const std::vector<bool>& trusted) const {
  if (std::ranges::count(pick(trusted), false) > 0) figure.explain("not trusted", untrusted_ink, plot::Symbol::cross);
}

}  // namespace ergmpi
