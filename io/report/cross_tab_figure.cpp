#include "io/report/cross_tab_figure.hpp"

#include <numeric>
#include <utility>

#include "io/report/network_drawing.hpp"
#include "io/text/cross_tab_text.hpp"

namespace ergmpi {

plot::Figure cross_tab_figure(const CrossTab& table, std::string_view noun, std::string axis) {
  const std::size_t groups = table.groups();
  constexpr std::size_t most_levels = 30;
  plot::Figure figure(1, 8 + (20 * static_cast<double>(table.levels.size())));
  if (table.levels.size() > most_levels) return figure;
  plot::Panel panel(table.attribute, {std::move(axis)}, {"", table.levels});
  panel.x.padded = false;
  for (std::size_t level = 0; level < table.levels.size(); ++level) {
    const auto counts = std::span(table.counts).subspan(level * groups, groups);
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    const auto row = static_cast<double>(level);
    double done = 0;
    for (std::size_t group = 0; group < groups; ++group) {
      const double from = std::exchange(done, done + static_cast<double>(counts[group]));
      panel.boxes({{{from / total, row - 0.38}, {done / total, row + 0.38}}},
                  plot::outlined(plot::category_colour(group), plot::white));
    }
  }
  Colouring{numbered_names(noun, groups), {}}.explain(figure);
  figure.add(std::move(panel));
  return figure;
}

}  // namespace ergmpi
