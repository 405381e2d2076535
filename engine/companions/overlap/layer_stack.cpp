#include "engine/companions/overlap/layer_stack.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "engine/support/error.hpp"

namespace ergmpi {

std::vector<Dyad> LayerStack::Relation::reaching(double threshold) const {
  std::vector<Dyad> kept;
  for (std::size_t at = 0; at < ties.size(); ++at) {
    if (values[at] >= threshold) kept.push_back(ties[at]);
  }
  return kept;
}

LayerStack stack_layers(const std::vector<NamedNetwork>& networks) {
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
    const Network& network = layer.network;
    std::vector<double> values = network.response.values;
    values.resize(network.ties.size(), 1);
    stack.layers.push_back({network.ties, std::move(values), network.missing});
  }
  if (std::ranges::all_of(stack.layers, [](const LayerStack::Relation& layer) { return layer.ties.empty(); })) {
    throw InputError("No layer has a tie.");
  }
  return stack;
}

}  // namespace ergmpi
