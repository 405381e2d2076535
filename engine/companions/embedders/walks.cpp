#include "engine/companions/embedders/walks.hpp"

#include <algorithm>

namespace ergmpi {
namespace {

Actor biased_step(const Graph& graph, WalkBias bias, Actor last, Actor here, Random& random) {
  const auto weight = [&](Actor next) {
    if (next == last) return 1 / bias.p;
    return graph.has({last, next}) ? 1 : 1 / bias.q;
  };
  const double highest = std::max({1.0, 1 / bias.p, 1 / bias.q});
  // Rejection, until it has cost as much as weighing every partner.
  for (std::uint32_t tries = 0; tries < graph.degree(here); ++tries) {
    const Actor next = random_partner(graph, here, random);
    if (random.uniform() * highest < weight(next)) return next;
  }
  Actor chosen = last;
  double total = 0;
  for (const Actor next : graph.neighbours(here)) {
    const double own = weight(next);
    total += own;
    if (random.uniform() * total < own) chosen = next;
  }
  return chosen;
}

}  // namespace

void take_walks(const Graph& graph, WalkBias bias, std::span<Actor> walks, std::size_t length, Random& random) {
  const bool plain = bias.p == 1 && bias.q == 1;
  for (std::size_t step = 1; step < length; ++step) {
    for (std::size_t at = step; at < walks.size(); at += length) {
      walks[at] = plain || step == 1 ? random_partner(graph, walks[at - 1], random)
                                     : biased_step(graph, bias, walks[at - 2], walks[at - 1], random);
    }
  }
}

}  // namespace ergmpi
