#pragma once

#include <span>
#include <string>

#include "io/plot/figure.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// The convex hull's corners, anticlockwise.
std::vector<plot::Point> convex_hull(std::vector<plot::Point> points);

/// The statistics that some network attains, with their hull: the first against each of the next few.
plot::Figure attainable_figure(const Group& attainable, std::span<const std::string> names);

}  // namespace ergmpi
