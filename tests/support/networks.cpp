#include "tests/support/networks.hpp"

#include "engine/support/random.hpp"

namespace ergmpi::testing {

std::vector<Dyad> all_dyads(const Shape& shape) {
  std::vector<Dyad> dyads;
  for (Actor tail = 0; tail < shape.actors; ++tail) {
    for (Actor head = shape.directed ? 0 : tail; head < shape.actors; ++head) {
      if (shape.can_tie(tail, head)) dyads.push_back({tail, head});
    }
  }
  return dyads;
}

Network random_network(Shape shape, double density, std::uint64_t seed) {
  Random random(Seed{seed});
  Network network;
  network.shape = shape;
  network.attributes = {{"group", {}, "actors.csv", {}, {}}, {"size", {}, "actors.csv", {}, {}}};
  for (Actor actor = 0; actor < shape.actors; ++actor) {
    network.labels.push_back(std::to_string(actor + 1));
    network.attributes[0].cells.emplace_back(1, static_cast<char>('a' + (actor % 3)));
    network.attributes[1].cells.push_back(std::to_string(2 * random.uniform()));
  }
  Covariate near{"near", {}, {}, {}};
  for (const Dyad dyad : all_dyads(shape)) {
    if (random.uniform() < density) network.ties.push_back(dyad);
    if (random.below(shape.actors) < 2) {
      near.dyads.push_back(dyad);
      near.values.push_back(0.5 + random.uniform());
    }
  }
  network.covariates = {near};
  return network;
}

}  // namespace ergmpi::testing
