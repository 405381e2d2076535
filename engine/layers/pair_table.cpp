#include "engine/layers/pair_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>

#include "engine/network/parts.hpp"

namespace ergmpi {
namespace {

using Input = LogicalLayer::Input;

/// The change statistic of a dyad of one layer.
struct Changes {
  std::vector<Input> inputs;
  std::vector<double> by_ties{0};  ///< the first input is the lowest bit

  /// Halves the table for each input that makes no difference.
  void drop_idle_inputs() {
    for (std::size_t k = inputs.size(); k-- > 0;) {
      std::array<std::vector<double>, 2> halves;
      for (std::size_t ties = 0; ties < by_ties.size(); ++ties) halves[(ties >> k) & 1].push_back(by_ties[ties]);
      if (halves[0] != halves[1]) continue;
      by_ties = halves[0];
      inputs.erase(inputs.begin() + static_cast<std::ptrdiff_t>(k));
    }
  }
};

struct PairTable {
  PartIndex index;
  std::vector<Changes> by_layer;
};

class PairTableTracker final : public Tracker {
 public:
  PairTableTracker(std::shared_ptr<const PairTable> table, const Tracking& tracking)
      : table_(std::move(table)), graph_(tracking.graph), coefficient_(tracking.coefficients[0]) {}

  double score(Dyad dyad, bool /*tied*/) override { return coefficient_ * change(dyad); }
  void add_change(Dyad dyad, bool /*tied*/, double sign, double* statistics) override {
    statistics[0] += sign * change(dyad);
  }

 private:
  [[nodiscard]] double change(Dyad dyad) const {
    const PartIndex& index = table_->index;
    const Changes& changes = table_->by_layer[index.part_of(dyad.tail)];
    const Dyad own = index.local(dyad);
    std::size_t ties = 0;
    std::size_t bit = 1;
    for (const Input input : changes.inputs) {
      ties += bit * static_cast<std::size_t>(graph_.has(input.source(index, own)));
      bit *= 2;
    }
    return changes.by_ties[ties];
  }

  std::shared_ptr<const PairTable> table_;
  const Graph& graph_;
  double coefficient_;
};

}  // namespace

bool reads_only_the_pair(const Term& term) {
  return term.names.size() == 1 && term.dependence != Dependence::general && term.actor_keys.empty() &&
         !term.reads_dyads;
}

Term with_pair_table(Term term, std::span<const LogicalLayer> layers, const Network& network) {
  constexpr std::size_t most_inputs = 12;
  std::vector<Input> inputs;
  for (const LogicalLayer& layer : layers) {
    for (const Input input : layer.inputs) {
      if (std::ranges::count(inputs, input) > 0) continue;
      inputs.push_back({input.layer, false});
      if (network.shape.directed) inputs.push_back({input.layer, true});
    }
  }
  if (inputs.size() > most_inputs) return term;

  PairTable table{PartIndex(network), std::vector<Changes>(network.parts.names.size())};
  for (const Input input : inputs) table.by_layer[input.layer] = {inputs, std::vector<double>(1U << inputs.size())};
  // The term's own tracker is led through every state of one pair, in the order of a Gray code.
  const Dyad pair{0, table.index.shape(0).actors - 1};
  Graph graph(network.shape);
  const std::unique_ptr<Tracker> tracker = term.track({graph, std::array{1.0}, {}, {}});
  for (std::size_t step = 0; step < 1U << inputs.size(); ++step) {
    if (step > 0) {
      const Dyad dyad = inputs[std::countr_zero(step)].source(table.index, pair);
      tracker->before_toggle(dyad, graph.has(dyad));
      graph.toggle(dyad, graph.has(dyad));
    }
    for (const Input input : inputs) {
      const Dyad dyad = input.source(table.index, pair);
      if (!input.transposed)
        table.by_layer[input.layer].by_ties[step ^ (step >> 1)] = tracker->score(dyad, graph.has(dyad));
    }
  }
  for (Changes& changes : table.by_layer) changes.drop_idle_inputs();
  term.track = [shared = std::make_shared<const PairTable>(std::move(table))](const Tracking& tracking) {
    return std::make_unique<PairTableTracker>(shared, tracking);
  };
  return term;
}

}  // namespace ergmpi
