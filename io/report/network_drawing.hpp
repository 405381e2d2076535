#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/network/network.hpp"
#include "io/plot/figure.hpp"
#include "io/plot/graph_panel.hpp"

namespace ergmpi {

/// Actors in groups, each group in a colour of its own.
struct Colouring {
  static constexpr std::size_t none = ~std::size_t{0};

  std::vector<std::string> groups;
  std::vector<std::size_t> group_of;  ///< by actor; empty if all are alike

  [[nodiscard]] plot::Colour colour(Actor actor) const;
  void explain(plot::Figure& figure) const;
};

plot::Node node_for(const Network& network, Actor actor, plot::Colour colour);

/// A small panel of the nodes, or of a snowball sample of them if they are many, which its title then says.
plot::Panel small_graph_panel(const std::string& title, const std::vector<plot::Node>& nodes,
                              std::span<const Dyad> ties, bool directed);

struct NetworkDrawing {
  plot::Figure figure;
  std::string remark;  ///< for the caption: how to read it, and what was left out; may be empty
};

/// Draws the network's actors with these ties. Of a large network it draws the actors nearest to a well-connected one.
NetworkDrawing draw_network(const Network& network, std::span<const Dyad> ties, const Colouring& colouring);

}  // namespace ergmpi
