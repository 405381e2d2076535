#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/plot/figure.hpp"
#include "io/text/json.hpp"
#include "io/text/text_table.hpp"

// Tables with the same names down the side and along the top, whose values are laid out row by row.

namespace ergmpi {

using Names = std::vector<std::string>;

TextTable square_table(std::string corner, const Names& names, std::span<const double> values,
                       const std::function<std::string(double)>& text);
/// A list of rows of that width.
Json rows_json(std::span<const double> values, std::size_t width);

/// A heat map with the first row at the top. It needs two names or more. NaN stays blank.
plot::Panel square_panel(std::string title, const Names& names, std::span<const double> values, plot::Range least = {});

/// A line through the points, with the `chosen` one marked.
plot::Panel choice_panel(std::string across, std::string up, std::vector<plot::Point> points, plot::Point chosen);

}  // namespace ergmpi
