#include "io/plot/figure.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "io/plot/guides.hpp"
#include "io/text/printable.hpp"

namespace ergmpi::plot {

void Figure::explain(std::string label, Ink ink, std::optional<Symbol> symbol) {
  legend_.push_back({std::move(label), ink, symbol});
}

Markup Figure::draw_legend(double& y) const {
  constexpr double line = 18;
  constexpr double indent = 8;
  constexpr double longest = 320;
  Markup drawing;
  double x = width;
  for (const auto& [label, ink, symbol] : legend_) {
    const double sample = symbol ? 10 : 20;
    const double length = sample + 5 + std::min(text_width(printable(label)), longest);
    if (x + length > width - indent) {
      x = indent;
      y += line;
    }
    const double middle = y - (line / 2);
    Path path;
    symbol ? path.symbol(*symbol, {x + 5, middle}, 4.5) : path.move({x, middle}).line({x + sample, middle});
    drawing += path.drawn(ink) + text_at({x + sample + 5, middle}, label, {.anchor = Anchor::start, .room = longest});
    x += length + line;
  }
  return drawing;
}

Markup Figure::draw_panels(double& y) const {
  std::vector<double> left(columns_);
  std::vector<double> right(columns_);
  for (std::size_t index = 0; index < panels_.size(); ++index) {
    left[index % columns_] = std::max(left[index % columns_], room_left(panels_[index], height_));
    right[index % columns_] = std::max(right[index % columns_], room_right(panels_[index], height_));
  }
  double each = width;
  for (std::size_t column = 0; column < columns_; ++column) each -= left[column] + right[column];
  each = std::max(each / static_cast<double>(columns_), 40.0);

  Markup drawing;
  for (std::size_t first = 0; first < panels_.size(); first += columns_) {
    const auto row = std::span(panels_).subspan(first, std::min(columns_, panels_.size() - first));
    double above = 0;
    double below = 0;
    for (const Panel& panel : row) {
      above = std::max(above, room_above(panel));
      below = std::max(below, room_below(panel, each));
    }
    double x = 0;
    for (std::size_t column = 0; column < row.size(); ++column) {
      drawing += draw_panel(row[column], {x + left[column], y + above}, each, height_);
      x += left[column] + each + right[column];
    }
    y += above + height_ + below;
  }
  return drawing;
}

Markup Figure::svg(std::string_view description) const {
  double height = 0;
  Markup drawing = draw_legend(height);
  drawing += draw_panels(height);
  return Markup::element("svg",
                         {{"xmlns", "http://www.w3.org/2000/svg"},
                          {"viewBox", fmt::format("0 0 {} {}", width, length_text(height))},
                          {"width", width},
                          {"height", height},
                          {"role", "img"},
                          {"aria-label", description},
                          {"font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif"},
                          {"font-size", font_size},
                          {"fill", colour_text(black)},
                          {"stroke-linejoin", "round"}},
                         Path().box({{0, 0}, {width, height}}).drawn(paint(white)) + drawing);
}

}  // namespace ergmpi::plot
