#include "engine/companions/overlap/layer_stack.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "engine/network/named_columns.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

LayerStack::Relation relation_of(const NamedNetwork& layer, const std::string& response) {
  const Network& network = layer.network;
  if (response.empty()) return {network.ties, std::vector<double>(network.ties.size(), 1), network.missing};
  const Covariate& values = covariate_named(network, response);
  LayerStack::Relation relation{{}, {}, network.missing};
  for (std::size_t at = 0; at < values.dyads.size(); ++at) {
    const Dyad dyad = values.dyads[at];
    if (!std::ranges::binary_search(network.ties, dyad)) continue;
    if (values.values[at] < 0) {
      throw InputError(
          fmt::format("--response: '{}' is {} for '{}' and '{}' in the layer '{}', and must not be negative.", response,
                      values.values[at], network.labels[dyad.tail], network.labels[dyad.head], layer.name));
    }
    relation.ties.push_back(dyad);
    relation.values.push_back(values.values[at]);
  }
  return relation;
}

}  // namespace

std::vector<Dyad> LayerStack::Relation::reaching(double threshold) const {
  std::vector<Dyad> kept;
  for (std::size_t at = 0; at < ties.size(); ++at) {
    if (values[at] >= threshold) kept.push_back(ties[at]);
  }
  return kept;
}

LayerStack stack_layers(const std::vector<NamedNetwork>& networks, const std::string& response) {
  constexpr std::size_t most_layers = 200;
  if (networks.size() < 2 || networks.size() > most_layers) {
    throw InputError(fmt::format("The column of --layer must have from 2 to {} values, but it has {}.", most_layers,
                                 networks.size()));
  }
  LayerStack stack{networks.front().network.shape, networks.front().network.labels, {}, {}};
  for (const NamedNetwork& layer : networks) {
    if (layer.network.labels != stack.labels || layer.network.shape != stack.shape) {
      throw InputError(
          fmt::format("The layers '{}' and '{}' differ in their actors. List each actor once in --nodes, "
                      "without a column for the layer.",
                      networks.front().name, layer.name));
    }
    stack.names.push_back(layer.name);
    stack.layers.push_back(relation_of(layer, response));
  }
  if (std::ranges::all_of(stack.layers, [](const LayerStack::Relation& layer) { return layer.ties.empty(); })) {
    throw InputError("No layer has a tie.");
  }
  return stack;
}

}  // namespace ergmpi
