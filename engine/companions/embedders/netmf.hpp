#pragma once

#include "engine/estimation/linear_algebra.hpp"
#include "engine/network/graph.hpp"

namespace ergmpi {

struct Netmf {
  Matrix coordinates;  ///< a row for each actor; an isolate's is 0
  Vector singular_values;
  double residual = 0;  ///< of the singular vectors, over the norm of their values; 0 if they are exact
};

/// Qiu and others' (2018) embedding of an undirected graph, from the exact target with one negative. The singular
/// vectors are exact up to 600 actors, and come from a few passes of block Lanczos above that.
Netmf netmf(const Graph& graph, std::size_t dimensions, std::size_t window);

}  // namespace ergmpi
