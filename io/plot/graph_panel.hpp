#pragma once

#include <string>
#include <vector>

#include "engine/network/dyad.hpp"
#include "io/plot/panel.hpp"

namespace ergmpi::plot {

struct Node {
  std::string label;
  Colour colour = blue;
  Symbol symbol = Symbol::circle;
};

/// A node-link drawing of up to a few thousand nodes, laid out for a panel about `aspect` times as wide as high.
/// Labels are written where there is room, and are always in the nodes' tips.
Panel graph_panel(std::string title, std::vector<Node> nodes, std::vector<Dyad> ties, bool directed, double aspect);

}  // namespace ergmpi::plot
