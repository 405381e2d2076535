#pragma once

#include "engine/degeneracy/map_point.hpp"
#include "io/result/grid_record.hpp"

namespace ergmpi {

struct AttainableSet;

extern const GridResultKind sweep_result;

/// Follows `write_grid_heading`. `precision` is the one that was asked for.
void write_sweep_heading(const Group& sweep, const TieScale& scale, double precision);
void write_attainable(const Group& sweep, const AttainableSet& attainable);
std::vector<double> sweep_record(const std::vector<double>& coefficients, const MapPoint& point);

/// That many points from `first` on, without their `tie_count`.
std::vector<MapPoint> read_map_points(const Group& sweep, std::size_t first, std::size_t count);

}  // namespace ergmpi
