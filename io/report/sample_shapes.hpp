#pragma once

#include <span>
#include <vector>

#include "io/plot/shapes.hpp"

// What the figures show of a sample. A series holds equally long chains, one after another.

namespace ergmpi {

/// The outline of the distribution: a histogram of whole numbers if they are few, else a Gaussian kernel estimate.
/// It starts and ends at height 0 and encloses an area of 1. The values must vary.
std::vector<plot::Point> density_outline(std::vector<double> values);

/// At lags 0 to `most_lag`, about the common mean, so that chains which disagree keep it from falling to 0.
std::vector<double> autocorrelations(std::span<const double> series, std::size_t chains, std::size_t most_lag);

}  // namespace ergmpi
