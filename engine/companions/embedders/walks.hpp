#pragma once

#include <span>

#include "engine/network/graph.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

/// The actor must have a tie.
inline Actor random_partner(const Graph& graph, Actor actor, Random& random) {
  const std::span<const Actor> partners = graph.neighbours(actor);
  return partners[random.below(partners.size())];
}

/// Grover and Leskovec's (2016) walk: a step back has the weight 1/p, one to a partner of the last actor 1, and any
/// other 1/q.
struct WalkBias {
  double p = 1;
  double q = 1;

  void serialize(auto& archive) { archive(p, q); }
};

/// Fills walks of that length, which lie end to end, from their first actors, who must have ties. The graph is
/// undirected. The walks step in turn, so that their waits for memory overlap.
void take_walks(const Graph& graph, WalkBias bias, std::span<Actor> walks, std::size_t length, Random& random);

}  // namespace ergmpi
