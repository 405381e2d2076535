#pragma once

#include <string>

#include "io/input/table.hpp"

namespace ergmpi::input {

/// A GraphML file as the two tables that would say the same, each with a header.
struct GraphTables {
  Table nodes;
  Table edges;
};

/// With `bipartite`, the attribute by which igraph or networkx marks the modes is also given as the column "mode".
GraphTables read_graphml(const std::string& path, bool directed, bool bipartite);

}  // namespace ergmpi::input
