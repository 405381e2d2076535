#include "engine/layers/layer_sum.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/layers/layer_tracker.hpp"
#include "engine/layers/pair_table.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/independent_term.hpp"
#include "engine/terms/term_call.hpp"

namespace ergmpi {
namespace {

/// A dyad-independent term on observed layers stays dyad-independent.
struct LayerWeights final : DyadWeights {
  void append(Dyad dyad, std::uint32_t first, SparseRow& row) const override {
    const auto& [inner, weight] = by_layer[index.part_of(dyad.tail)];
    if (weight == 0 || index.part_of(dyad.head) != index.part_of(dyad.tail)) return;
    const std::size_t begin = row.size();
    inner->append(index.local(dyad), first, row);
    for (std::size_t k = begin; k < row.size(); ++k) row[k].value *= weight;
  }

  PartIndex index;
  std::vector<std::pair<std::shared_ptr<const DyadWeights>, double>> by_layer;
};

void add_weighted(std::vector<double>& sum, const std::vector<double>& values, double weight, double if_unknown) {
  for (std::size_t k = 0; k < sum.size() && weight != 0; ++k)
    sum[k] += values.empty() ? if_unknown : weight * values[k];
}

/// The names, bounds and promises of the sum of one term on each layer.
Term describe_layer_sum(const std::vector<Term>& each, const std::vector<LogicalLayer>& layers) {
  Term sum = each.front();
  sum.on_empty_graph = sum.lowest = sum.highest = std::vector<double>(sum.names.size());
  for (std::size_t k = 0; k < each.size(); ++k) {
    if (each[k].names != sum.names) throw InputError("The term has other statistics in some layers than in others.");
    const double weight = layers[k].weight;
    inherit(sum, each[k]);
    add_weighted(sum.on_empty_graph, each[k].on_empty_graph, weight, 0);
    add_weighted(sum.lowest, weight < 0 ? each[k].highest : each[k].lowest, weight, -HUGE_VAL);
    add_weighted(sum.highest, weight < 0 ? each[k].lowest : each[k].highest, weight, HUGE_VAL);
  }
  sum.notes = each.front().notes;
  sum.warnings = each.front().warnings;
  return sum;
}

Term layer_sum(std::vector<Term> each, const std::vector<LogicalLayer>& layers, const Network& network) {
  Term sum = describe_layer_sum(each, layers);
  if (sum.dependence != Dependence::none || !std::ranges::all_of(layers, &LogicalLayer::is_observed)) {
    const auto track = [each = std::move(each)](std::size_t layer, std::span<const Graph> /*graphs*/,
                                                const Tracking& tracking) { return tracker_of(each[layer], tracking); };
    const bool tabulated = reads_only_the_pair(sum);
    Term term = across_layers(std::move(sum), {layers, track}, network);
    term.joins_layers = std::ranges::any_of(layers, [](const LogicalLayer& layer) { return layer.inputs.size() > 1; });
    return tabulated ? with_pair_table(std::move(term), layers, network) : term;
  }
  const auto weights = std::make_shared<LayerWeights>();
  weights->index = PartIndex(network);
  weights->by_layer.resize(weights->index.count());
  for (std::size_t k = 0; k < layers.size(); ++k) {
    auto& [inner, weight] = weights->by_layer[layers[k].inputs[0].layer];
    inner = each[k].weights;
    weight += layers[k].weight;
  }
  sum.weights = weights;
  spread_keys(sum, network);
  return sum;
}

}  // namespace

std::vector<Term> summed_over_layers(const Expression& formula, const Network& network,
                                     const std::vector<LogicalLayer>& layers) {
  const std::vector<Network> observed = split_network(network);
  std::vector<std::vector<Term>> by_term;
  for (const LogicalLayer& layer : layers) {
    // Covariates may differ by layer, and a logical layer has those of the first that it names.
    std::vector<Term> terms = build_terms(formula, observed[layer.inputs[0].layer]);
    by_term.resize(terms.size());
    for (std::size_t k = 0; k < terms.size(); ++k) by_term[k].push_back(std::move(terms[k]));
  }
  std::vector<Term> sums;
  sums.reserve(by_term.size());
  for (std::vector<Term>& each : by_term) sums.push_back(layer_sum(std::move(each), layers, network));
  return sums;
}

std::vector<Term> summed_over_layers(const Expression& formula, const Network& network) {
  return summed_over_layers(formula, network, read_layers(parse_expression("."), network));
}

}  // namespace ergmpi
