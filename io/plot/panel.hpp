#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/plot/scale.hpp"
#include "io/plot/shapes.hpp"

namespace ergmpi::plot {

/// The pixels that a figure gives to a panel's marks.
struct Frame {
  double left;
  double top;
  double right;
  double bottom;
  Scale x;
  Scale y;

  Point operator()(Point data) const { return {x(data.x), y(data.y)}; }
  Span operator()(Span data) const { return {(*this)(data.from), (*this)(data.to)}; }
};

/// One plot: two axes, and marks in their units, drawn in the order given. What is not finite is left out.
class Panel {
 public:
  using Mark = std::function<Markup(const Frame&)>;

  Panel(std::string heading, Axis across, Axis up)
      : title(std::move(heading)), x(std::move(across)), y(std::move(up)) {}

  void line(std::vector<Point> points, Ink ink);
  void polygon(std::vector<Point> points, Ink ink);
  void segments(std::vector<Span> spans, Ink ink);
  void boxes(std::vector<Span> spans, Ink ink);
  void dots(std::vector<Point> points, Ink ink, double radius = 3, Symbol symbol = Symbol::circle);
  /// Lines across the whole panel.
  void rule_at_x(double value, Ink ink);
  void rule_at_y(double value, Ink ink);
  /// A mark that needs to know its pixels. It must keep within the axes' ranges.
  void add(Mark mark) { marks_.push_back(std::move(mark)); }

  void include(Point point);
  [[nodiscard]] Markup draw(const Frame& frame) const;

  std::string title;
  Axis x;
  Axis y;
  std::optional<Axis> colours;  ///< what `ramp_colour` stands for, shown as a bar on the right

 private:
  void keep_finite(std::vector<Point>& points);
  void keep_finite(std::vector<Span>& spans);

  std::vector<Mark> marks_;
};

}  // namespace ergmpi::plot
