#include "io/result/grid_record.hpp"

#include <algorithm>

#include "engine/support/limits.hpp"

namespace ergmpi {

void write_grid_heading(const Group& group, const GridHeading& heading) {
  group.set("method", heading.exact ? "exact" : "sampled");
  group.write("names", heading.names);
  group.write("base", heading.grid.base);
  const Group axes = group.create_group("grid");
  for (const auto& [coefficient, values] : heading.grid.axes) {
    const Group axis = axes.create_member(heading.names[coefficient]);
    axis.set("coefficient", coefficient);
    axis.write("values", values);
  }
}

GridHeading read_grid_heading(const Group& group) {
  GridHeading heading{group.read<std::string>("names"), {}, group.get<std::string>("method") == "exact"};
  heading.grid.base = group.read<double>("base", heading.names.size());
  for (const Group& axis : group.group("grid").members()) {
    heading.grid.axes.push_back({axis.get<std::size_t>("coefficient"), axis.read<double>("values")});
    const std::size_t points = heading.grid.size();
    if (heading.grid.axes.back().coefficient >= heading.names.size() || points == 0 || points > max_grid_points) {
      group.refuse("its grid does not suit its model");
    }
  }
  return heading;
}

}  // namespace ergmpi
