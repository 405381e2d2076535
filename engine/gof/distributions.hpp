#pragma once

#include <vector>

#include "engine/network/graph.hpp"

// Histograms of a graph. Entry k counts the value k, and they end at the last value that occurs.

namespace ergmpi {

using Histogram = std::vector<double>;

/// Of the actors from `first` up to `last`.
Histogram degree_histogram(const Graph& graph, Side side, Actor first, Actor last);

/// Of the shared partners of ties, or of all pairs of actors. A directed pair's partners are its outgoing two-paths.
Histogram partner_histogram(const Graph& graph, bool ties_only);

/// Of the geodesic distances between actors, with the unreachable pairs in entry 0. Estimated from evenly spaced
/// sources if `sources` is less than the actors.
Histogram distance_histogram(const Graph& graph, Actor sources);

}  // namespace ergmpi
