#pragma once

#include <vector>

#include "engine/network/graph.hpp"
#include "io/plot/shapes.hpp"

namespace ergmpi::plot {

/// A place for each actor of an undirected graph, with about a unit of area for each. Within a component, distances on
/// the page follow those in the graph; components are packed, largest first, into a box about `aspect` times as wide as
/// high. Time and memory grow with the square of the largest component.
std::vector<Point> lay_out(const Graph& graph, double aspect);

/// The actors that `start` can reach and that are not yet `seen`, nearest first. Marks them as seen.
std::vector<Actor> breadth_first(const Graph& graph, Actor start, std::vector<bool>& seen);

}  // namespace ergmpi::plot
