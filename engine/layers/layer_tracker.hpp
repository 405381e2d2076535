#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/layers/layer_logic.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// A statistic of the graphs of some logical layers.
struct LayerStatistic {
  std::vector<LogicalLayer> layers;
  /// The change in it as a dyad of one of the graphs is toggled. `tracking` is for that graph.
  std::function<std::unique_ptr<Tracker>(std::size_t layer, std::span<const Graph> graphs, const Tracking& tracking)>
      track;
  /// Whether one layer's change statistic at a dyad reads that same dyad in another. Otherwise it is faster.
  bool couples_dyads = false;
};

/// Makes `term`, whose names and promises are those for one layer's actors, a term of the whole network.
Term across_layers(Term term, LayerStatistic statistic, const Network& network);

/// Gives each of the term's keys a value for the actors of every layer, and adds one that tells the layers apart.
void spread_keys(Term& term, const Network& network);

}  // namespace ergmpi
