#pragma once

#include <span>
#include <vector>

#include "io/plot/panel.hpp"

namespace ergmpi::plot {

/// The cells of a heat map, around rising values on each axis. Arrays over them have x varying fastest.
class Cells {
 public:
  Cells(const std::vector<double>& x, const std::vector<double>& y);

  /// Colours them by `ramp_colour`, over a range that holds the values and `least`. NaN stays blank.
  void shade(Panel& panel, std::span<const double> values, Range least = {}) const;
  void fill(Panel& panel, const std::vector<bool>& chosen, Colour colour) const;
  void cross_out(Panel& panel, const std::vector<bool>& chosen, Ink ink) const;

 private:
  [[nodiscard]] std::size_t columns() const { return x_edges_.size() - 1; }
  [[nodiscard]] Span cell(std::size_t index) const;

  std::vector<double> x_edges_;
  std::vector<double> y_edges_;
};

}  // namespace ergmpi::plot
