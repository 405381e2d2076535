#include "io/plot/heat_map.hpp"

#include <algorithm>
#include <numeric>

namespace ergmpi::plot {
namespace {

/// Halfway between the values, of which there are at least two.
std::vector<double> edges_around(const std::vector<double>& values) {
  std::vector<double> edges{0};
  for (std::size_t index = 1; index < values.size(); ++index)
    edges.push_back(std::midpoint(values[index - 1], values[index]));
  edges[0] = (2 * values[0]) - edges[1];
  edges.push_back((2 * values.back()) - edges.back());
  return edges;
}

}  // namespace

Cells::Cells(const std::vector<double>& x, const std::vector<double>& y)
    : x_edges_(edges_around(x)), y_edges_(edges_around(y)) {}

Span Cells::cell(std::size_t index) const {
  const std::size_t column = index % columns();
  const std::size_t row = index / columns();
  return {{x_edges_[column], y_edges_[row]}, {x_edges_[column + 1], y_edges_[row + 1]}};
}

void Cells::fill(Panel& panel, const std::vector<bool>& chosen, Colour colour) const {
  panel.include({x_edges_.front(), y_edges_.front()});
  panel.include({x_edges_.back(), y_edges_.back()});
  panel.x.padded = panel.y.padded = false;
  std::vector<Span> runs;
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    if (!chosen[index]) continue;
    if (index % columns() == 0 || !chosen[index - 1]) runs.push_back(cell(index));
    runs.back().to = cell(index).to;
  }
  panel.boxes(std::move(runs), outlined(colour, colour, 0.7));  // the outline hides the seams
}

void Cells::shade(Panel& panel, std::span<const double> values, Range least) const {
  constexpr int shades = 40;
  for (const double value : values) least.include(value);
  Axis& bar = panel.colours.emplace();
  bar.range = least.opened();
  bar.padded = false;
  std::vector<bool> chosen(values.size());
  for (int step = 0; step < shades; ++step) {
    std::transform(values.begin(), values.end(), chosen.begin(), [&](double value) {
      return std::min(std::floor(shades * bar.range.share(value)), shades - 1.0) == step;
    });
    fill(panel, chosen, ramp_colour((step + 0.5) / shades));
  }
}

void Cells::cross_out(Panel& panel, const std::vector<bool>& chosen, Ink ink) const {
  const bool roomy = chosen.size() <= 1600;  // crosses in smaller cells would hide their colour
  std::vector<Span> strokes;
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    if (!chosen[index]) continue;
    const auto [from, to] = cell(index);
    strokes.push_back({from, to});
    if (roomy) strokes.push_back({{from.x, to.y}, {to.x, from.y}});
  }
  panel.segments(std::move(strokes), ink);
}

}  // namespace ergmpi::plot
