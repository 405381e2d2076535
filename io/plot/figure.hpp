#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/plot/panel.hpp"

namespace ergmpi::plot {

/// Two for two or four small panels and else three, so that few rows are left half empty.
constexpr std::size_t columns_for(std::size_t panels) { return panels <= 2 || panels == 4 ? 2 : 3; }

/// Equally large panels in rows, with their axes lined up, under one legend.
class Figure {
 public:
  /// The width of a journal's page, at 96 pixels to the inch.
  static constexpr double width = 700;

  /// `height` is that of each panel's marks.
  Figure(std::size_t columns, double height) : columns_(columns), height_(height) {}

  void add(Panel panel) { panels_.push_back(std::move(panel)); }
  /// An entry of the legend, shown as that symbol or else as a line.
  void explain(std::string label, Ink ink, std::optional<Symbol> symbol = {});

  [[nodiscard]] bool empty() const { return panels_.empty(); }
  /// Serves both inside a page and as a file. The description is for screen readers.
  [[nodiscard]] Markup svg(std::string_view description) const;

 private:
  struct Entry {
    std::string label;
    Ink ink;
    std::optional<Symbol> symbol;
  };

  /// Both start at the height `y`, and move it below what they draw.
  Markup draw_legend(double& y) const;
  Markup draw_panels(double& y) const;

  std::size_t columns_;
  double height_;
  std::vector<Panel> panels_;
  std::vector<Entry> legend_;
};

}  // namespace ergmpi::plot
