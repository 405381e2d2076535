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

/// Fills `walk` from its first actor, who must have a tie, on an undirected graph. It keeps no tables.
void take_walk(const Graph& graph, WalkBias bias, std::span<Actor> walk, Random& random);

}  // namespace ergmpi
