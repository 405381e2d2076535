#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "io/input/labels.hpp"

namespace ergmpi::input {

/// The declaration of an attribute.
struct GraphmlKey {
  std::string name;
  std::string domain;  ///< "node", "edge", "graph" or "all"
  std::string fallback;
};

/// A node or an edge.
struct GraphmlItem {
  std::array<Label, 2> nodes{};  ///< its own id, or those of its ends
  std::uint32_t line = 0;
  std::vector<std::pair<Label, std::string>> data;  ///< in the order of the keys
};

struct GraphmlDocument {
  std::vector<GraphmlKey> keys;
  Labels node_ids;
  std::vector<GraphmlItem> nodes;
  std::vector<GraphmlItem> edges;
  bool has_undirected_edge = false;
};

/// Reads a file that holds one graph, without nested graphs or hyperedges.
GraphmlDocument parse_graphml(const std::string& path);

}  // namespace ergmpi::input
