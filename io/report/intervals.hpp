#pragma once

#include <span>
#include <string>

#include "io/plot/figure.hpp"

namespace ergmpi {

inline constexpr double z_95 = 1.959963984540054;
inline constexpr std::size_t most_intervals = 50;

struct Estimate {
  std::string name;
  double value;
  double std_error;  ///< NaN if there is none
};

/// A row for each of the first `most_intervals` estimates, with its 95% interval, about a line at 0.
plot::Panel interval_panel(std::string title, std::string axis, std::span<const Estimate> estimates);
/// A figure that is high enough for panels of so many rows, with their legend.
plot::Figure interval_figure(std::size_t columns, std::size_t rows);
/// Both together. Estimates that are not finite are left out, and the figure is empty if all are.
plot::Figure interval_figure(std::string axis, std::vector<Estimate> estimates);

}  // namespace ergmpi
