#include "tests/engine/terms/tracked.hpp"

#include <algorithm>
#include <cmath>

#include "engine/terms/derived_graph.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {

Network example_network(Shape shape, double density, std::uint64_t seed) {
  Network network = random_network(shape, density, seed);
  Attribute team{"team", {}, "actors.csv", {}, {}};
  Attribute grade{"grade", {}, "actors.csv", {}, {}};
  for (Actor actor = 0; actor < shape.actors; ++actor) {
    team.cells.emplace_back(actor % 4 == 1 ? "y" : "x");
    grade.cells.push_back(std::to_string(actor % 2));
  }
  network.attributes.insert(network.attributes.end(), {team, grade});
  Covariate kin{"kin", all_dyads(shape), {}, {}};
  std::erase_if(kin.dyads, [](Dyad dyad) { return (dyad.tail + dyad.head) % 5 == 0; });
  kin.values.assign(kin.dyads.size(), 1);
  network.covariates.push_back(kin);
  return network;
}

std::vector<double> coefficients_for(const Term& term) {
  std::vector<double> coefficients(term.names.size());
  for (std::size_t k = 0; k < term.names.size(); ++k) coefficients[k] = std::cos(static_cast<double>(k + 1));
  for (const Decay& decay : term.decays) coefficients[decay.index] = decay.start;
  return coefficients;
}

std::vector<double> tracked_statistics(const Term& term, Shape shape, std::span<const Dyad> ties,
                                       std::span<const double> coefficients) {
  std::vector<double> statistics = term.on_empty_graph;
  statistics.resize(term.names.size());
  Graph graph(shape);
  const auto tracker = tracker_of(term, {graph, coefficients, {}, {}});
  for (const Dyad tie : ties) {
    tracker->add_change(tie, false, 1, statistics.data());
    tracker->before_toggle(tie, false);
    graph.add(tie);
  }
  return statistics;
}

bool alike(std::span<const double> a, std::span<const double> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](double x, double y) { return std::abs(x - y) <= 1e-9 * (1 + std::abs(x)); });
}

}  // namespace ergmpi::testing
