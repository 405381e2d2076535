#include "engine/layers/layer_tracker.hpp"

#include <algorithm>
#include <utility>

#include "engine/network/parts.hpp"

namespace ergmpi {
namespace {

struct LayerPlan {
  PartIndex index;
  LayerStatistic statistic;
  std::vector<std::vector<std::uint32_t>> readers;  ///< for each observed layer, the logical ones that it feeds

  [[nodiscard]] std::vector<Dyad> ties_of(const LogicalLayer& layer, std::span<const Dyad> ties) const {
    std::vector<std::pair<Dyad, std::size_t>> bits;
    for (const Dyad tie : ties) {
      for (std::size_t k = 0; k < layer.inputs.size(); ++k) {
        if (layer.inputs[k].layer != index.part_of(tie.tail)) continue;
        bits.emplace_back(index.local(layer.inputs[k].transposed ? tie.reversed() : tie), std::size_t{1} << k);
      }
    }
    if (layer.inputs.size() > 1) std::ranges::sort(bits);
    std::vector<Dyad> logical;
    for (std::size_t k = 0, state = 0; k < bits.size(); ++k) {
      state |= bits[k].second;
      if (k + 1 < bits.size() && bits[k + 1].first == bits[k].first) continue;
      if (layer.truth[std::exchange(state, 0)] != 0) logical.push_back(bits[k].first);
    }
    return logical;
  }
};

/// Keeps a graph for each logical layer. A toggle may flip several of their dyads, which are then weighed in turn.
class LayerTracker final : public Tracker {
 public:
  LayerTracker(std::shared_ptr<const LayerPlan> plan, const Tracking& tracking)
      : plan_(std::move(plan)), whole_(tracking.graph), in_turn_(plan_->statistic.couples_dyads) {
    const std::vector<LogicalLayer>& layers = plan_->statistic.layers;
    for (const LogicalLayer& layer : layers) {
      graphs_.emplace_back(plan_->index.shape(0), plan_->ties_of(layer, whole_.ties()));
      in_turn_ = in_turn_ || std::ranges::any_of(layer.inputs, &LogicalLayer::Input::transposed);
    }
    for (std::size_t k = 0; k < layers.size(); ++k) {
      const std::vector<Dyad> typical = plan_->ties_of(layers[k], tracking.typical_ties);
      auto tracker = plan_->statistic.track(k, graphs_, {graphs_[k], tracking.coefficients, {}, typical});
      const bool has_state = tracker->has_state();
      slots_.push_back({std::move(tracker), &graphs_[k], layers[k].weight, layers[k].is_observed(), has_state});
    }
  }

  double score(Dyad dyad, bool tied) override {
    double total = 0;
    weigh_flips(dyad, tied, [&](Tracker& tracker, Dyad own, bool own_tied, double times) {
      total += times * tracker.score(own, own_tied);
    });
    return total;
  }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    weigh_flips(dyad, tied, [&](Tracker& tracker, Dyad own, bool own_tied, double times) {
      tracker.add_change(own, own_tied, sign * times, statistics);
    });
  }
  [[nodiscard]] bool has_state() const override { return true; }
  void before_toggle(Dyad dyad, bool tied) override {
    for_each_flip(dyad, tied, [](const Flip& flip) { flip.apply(); });
  }

 private:
  struct Slot {
    std::unique_ptr<Tracker> tracker;
    Graph* graph;
    double weight;
    bool observed;
    bool has_state;
  };
  struct Flip {
    const Slot* slot;
    Dyad dyad;
    bool tied;

    void apply() const {
      if (slot->has_state) slot->tracker->before_toggle(dyad, tied);
      slot->graph->toggle(dyad, tied);
    }
  };

  void for_each_flip(Dyad dyad, bool tied, const auto& visit) const {
    const Dyad own = plan_->index.local(dyad);
    for (const std::uint32_t k : plan_->readers[plan_->index.part_of(dyad.tail)]) {
      if (slots_[k].observed) {
        visit(Flip{&slots_[k], own, tied});
        continue;
      }
      for (const Dyad logical : {own, own.reversed()}) {
        const auto [before, after] = values_around(plan_->statistic.layers[k], logical, dyad);
        if (before != after) visit(Flip{&slots_[k], logical, before});
        if (!in_turn_ || !whole_.shape().directed) break;
      }
    }
  }

  /// The logical dyad's value now, and once the dyad of the whole is toggled.
  [[nodiscard]] std::pair<bool, bool> values_around(const LogicalLayer& layer, Dyad logical, Dyad toggled) const {
    std::size_t state = 0;
    std::size_t change = 0;
    for (std::size_t k = 0; k < layer.inputs.size(); ++k) {
      const Dyad source = layer.inputs[k].source(plan_->index, logical);
      state |= static_cast<std::size_t>(whole_.has(source)) << k;
      change |= static_cast<std::size_t>(source == toggled) << k;
    }
    return {layer.truth[state] != 0, layer.truth[state ^ change] != 0};
  }

  void weigh_flips(Dyad dyad, bool tied, const auto& weigh) {
    for_each_flip(dyad, tied, [&](const Flip& flip) {
      if (in_turn_) {
        if (!flips_.empty()) flips_.back().apply();
        flips_.push_back(flip);
      }
      weigh(*flip.slot->tracker, flip.dyad, flip.tied, flip.tied == tied ? flip.slot->weight : -flip.slot->weight);
    });
    if (flips_.empty()) return;
    for (flips_.pop_back(); !flips_.empty(); flips_.pop_back()) {
      flips_.back().tied = !flips_.back().tied;
      flips_.back().apply();
    }
  }

  std::shared_ptr<const LayerPlan> plan_;
  const Graph& whole_;
  bool in_turn_;  ///< whether a flip's change statistic can depend on the other flips
  std::vector<Graph> graphs_;
  std::vector<Slot> slots_;
  std::vector<Flip> flips_;  ///< being weighed; all but the last are applied
};

}  // namespace

void spread_keys(Term& term, const Network& network) {
  const PartIndex index(network);
  for (std::vector<double>& key : term.actor_keys) {
    std::vector<double> spread(index.actors());
    for (Actor actor = 0; actor < spread.size(); ++actor) spread[actor] = key[index.local(actor)];
    key = std::move(spread);
  }
  term.actor_keys.emplace_back(network.parts.of_actor.begin(), network.parts.of_actor.end());
}

Term across_layers(Term term, LayerStatistic statistic, const Network& network) {
  LayerPlan plan{PartIndex(network), std::move(statistic), {}};
  plan.readers.resize(plan.index.count());
  const std::vector<LogicalLayer>& layers = plan.statistic.layers;
  for (std::uint32_t k = 0; k < layers.size(); ++k) {
    for (const LogicalLayer::Input input : layers[k].inputs) {
      if (std::ranges::count(plan.readers[input.layer], k) == 0) plan.readers[input.layer].push_back(k);
    }
  }
  if (!std::ranges::all_of(layers, &LogicalLayer::is_observed)) {
    term.dependence = Dependence::general;
    // A logical layer's degrees do not follow from the observed layers' degrees.
    term.reach = term.reads_degrees ? Term::unbounded_reach : std::max(term.reach, 1U);
  }
  spread_keys(term, network);
  term.weights = nullptr;
  term.joins_layers = true;
  term.track = [shared = std::make_shared<const LayerPlan>(std::move(plan))](const Tracking& tracking) {
    return std::make_unique<LayerTracker>(shared, tracking);
  };
  return term;
}

}  // namespace ergmpi
