#pragma once

#include <string>
#include <vector>

#include "io/result/grid_record.hpp"
#include "io/text/json.hpp"
#include "io/text/text_table.hpp"

// What the sections of a sweep and of a study share.

namespace ergmpi {

/// Every point of a small grid, or those of a coarser one that has at most `most`.
std::vector<std::size_t> points_to_print(const CoefficientGrid& grid, std::size_t most);
/// Says so if the table leaves points out.
std::string omission_line(std::size_t printed, std::size_t points);

TextTable::Row axis_names(const GridHeading& heading);
TextTable::Row axis_cells(const CoefficientGrid& grid, std::size_t point);
/// The coefficients that have no axis, on a line; empty if there are none.
std::string held_line(const GridHeading& heading);

/// `{name: value}`, but for the skipped names.
Json named_json(const std::vector<std::string>& names, const double* values, const std::vector<bool>& skipped = {});

}  // namespace ergmpi
