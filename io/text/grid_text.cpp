#include "io/text/grid_text.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/support/suggest.hpp"
#include "io/result/shard_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {

std::vector<std::size_t> points_to_print(const CoefficientGrid& grid, std::size_t most) {
  std::vector<std::size_t> kept;  // of each axis
  kept.reserve(grid.axes.size());
  for (const auto& axis : grid.axes) kept.push_back(axis.values.size());
  for (std::size_t count = grid.size(); count > most;) {
    std::size_t& longest = *std::ranges::max_element(kept);
    count -= count / longest--;
  }
  std::vector<std::size_t> points{0};
  for (std::size_t axis = 0; axis < kept.size(); ++axis) {
    const std::size_t length = grid.axes[axis].values.size();
    std::vector<std::size_t> finer;
    for (const std::size_t point : points) {
      for (std::size_t step = 0; step < kept[axis]; ++step) {
        finer.push_back((point * length) + (step * (length - 1) / std::max<std::size_t>(kept[axis] - 1, 1)));
      }
    }
    points = std::move(finer);
  }
  return points;
}

std::string omission_line(std::size_t printed, std::size_t points) {
  if (printed == points) return {};
  return fmt::format("These are {} of the {} points; --json prints them all.\n", printed, points);
}

TextTable::Row axis_names(const GridHeading& heading) {
  TextTable::Row names;
  for (const auto& axis : heading.grid.axes) names.push_back(heading.names[axis.coefficient]);
  return names;
}

TextTable::Row axis_cells(const CoefficientGrid& grid, std::size_t point) {
  const std::vector<double> coefficients = grid.coefficients(point);
  TextTable::Row cells;
  for (const auto& axis : grid.axes) cells.push_back(fmt::format("{:.6g}", coefficients[axis.coefficient]));
  return cells;
}

std::string held_line(const GridHeading& heading) {
  std::vector<std::string> held;
  for (std::size_t index = 0; index < heading.names.size(); ++index) {
    if (std::ranges::count(heading.grid.axes, index, &CoefficientGrid::Axis::coefficient) > 0) continue;
    held.push_back(heading.names[index] + " = " + count_text(heading.grid.base[index]));
  }
  return held.empty() ? "" : fmt::format("Held:         {}\n", printable_line(list_names(held, 12)));
}

Json named_json(const std::vector<std::string>& names, const double* values, const std::vector<bool>& skipped) {
  Json json = Json::object();
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (skipped.empty() || !skipped[index]) json.add(names[index], values[index]);
  }
  return json;
}

std::string shard_text(const Group& result) {
  const Shard shard = read_shard(result);
  return fmt::format("{}\nShard {} of {} of a {}. When all are done, 'ergmpi merge' joins them.\n",
                     model_heading(result), shard.index + 1, shard.count, kind_of_shard(result).group);
}

void add_shard_json(const Group& result, Json& json) {
  const Shard shard = read_shard(result);
  json.add("shard", shard.index + 1).add("shards", shard.count).add("records", result.extent("shard/numbers").at(0));
}

}  // namespace ergmpi
