#pragma once

#include <string>
#include <vector>

#include "io/plot/figure.hpp"
#include "io/plot/heat_map.hpp"
#include "io/result/grid_record.hpp"

namespace ergmpi {

/// The line or plane of a grid that a figure shows: its longest axes, thinned if they are finer than a page, with the
/// others at their middle values.
class GridSlice {
 public:
  /// It has fewer `dimensions` if fewer axes vary, but at least one. The grid must have an axis.
  GridSlice(const GridHeading& heading, std::size_t dimensions);

  [[nodiscard]] bool is_plane() const { return axes_.size() == 2; }
  /// One number for each of its points, from an array with `width` numbers for each point of the grid.
  [[nodiscard]] std::vector<double> pick(std::span<const double> all, std::size_t width = 1,
                                         std::size_t column = 0) const;
  [[nodiscard]] std::vector<bool> pick(const std::vector<bool>& all) const;
  /// For a caption: what is held, and what is left out. It may be empty.
  [[nodiscard]] const std::string& remark() const { return remark_; }

  /// Empty, with the slice's axes.
  [[nodiscard]] plot::Panel panel(std::string title) const;
  /// Of a line.
  [[nodiscard]] std::vector<plot::Point> curve(std::span<const double> values) const;
  /// Of a plane.
  [[nodiscard]] plot::Cells cells() const { return {axes_[0].values, axes_[1].values}; }

  /// Crosses out the untrusted points: their cells, or their places on the curve of `values`.
  void mark_untrusted(plot::Panel& panel, const std::vector<bool>& trusted, std::span<const double> values) const;
  void explain_untrusted(plot::Figure& figure, const std::vector<bool>& trusted) const;

 private:
  struct Axis {
    std::string name;
    std::vector<double> values;
  };

  std::vector<Axis> axes_;
  std::vector<std::size_t> points_;  ///< of the grid, with the first axis varying fastest
  std::string remark_;
};

}  // namespace ergmpi
