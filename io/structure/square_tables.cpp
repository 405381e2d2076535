#include "io/structure/square_tables.hpp"

#include <numeric>

#include "io/plot/heat_map.hpp"

namespace ergmpi {

TextTable square_table(std::string corner, const Names& names, std::span<const double> values,
                       const std::function<std::string(double)>& text) {
  TextTable::Row header{std::move(corner)};
  header.insert(header.end(), names.begin(), names.end());
  TextTable table(std::move(header));
  for (std::size_t row = 0; row < names.size(); ++row) {
    TextTable::Row cells{names[row]};
    for (const double value : values.subspan(row * names.size(), names.size())) cells.push_back(text(value));
    table.add(std::move(cells));
  }
  return table;
}

Json rows_json(std::span<const double> values, std::size_t width) {
  Json rows = Json::array();
  for (std::size_t first = 0; first < values.size(); first += width) {
    const std::span<const double> row = values.subspan(first, width);
    rows.push(std::vector(row.begin(), row.end()));
  }
  return rows;
}

plot::Panel square_panel(std::string title, const Names& names, std::span<const double> values, plot::Range least) {
  plot::Panel panel(std::move(title), {"", names}, {"", names});
  std::vector<double> places(names.size());
  std::iota(places.begin(), places.end(), 0);
  plot::Cells(places, places).shade(panel, values, least);
  return panel;
}

plot::Panel choice_panel(std::string across, std::string up, std::vector<plot::Point> points, plot::Point chosen) {
  plot::Panel panel("", {std::move(across), plot::Axis::Kind::whole_numbers}, std::move(up));
  panel.line(points, plot::pen(plot::blue, 1.4));
  panel.dots(std::move(points), plot::outlined(plot::white, plot::blue, 1.2));
  panel.dots({chosen}, plot::paint(plot::vermilion), 4);
  return panel;
}

}  // namespace ergmpi
