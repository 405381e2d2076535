#include "drivers/common/joined_networks.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "drivers/network_options.hpp"
#include "engine/network/parts.hpp"
#include "engine/support/error.hpp"
#include "io/input/wave_order.hpp"

namespace ergmpi {
namespace {

void check_layers(const std::vector<NamedNetwork>& layers, const NetworkSource& source) {
  if (layers.size() < 2) {
    throw InputError(
        fmt::format("--layer needs two layers or more, and {} is always '{}'.", source.time, layers[0].name));
  }
  if (layers[0].network.shape.actors < 2) throw InputError("The network has only 1 actor, but it needs at least 2.");
  for (const auto& [name, layer] : layers) {
    if (layer.labels == layers[0].network.labels && layer.shape == layers[0].network.shape) continue;
    throw InputError(
        fmt::format("The layers '{}' and '{}' do not have the same actors in the same order. List each actor once in "
                    "{}, with no column {}.",
                    layers[0].name, name, source.nodes, source.time));
  }
}

}  // namespace

Network read_joined_networks(const Options& options, Observer& observer) {
  NetworkSource source = valued_network_source(options);
  if (options.has("layer")) {
    if (!source.level_column().empty()) throw InputError("Give only one of --by, --time and --layer.");
    source.time = options.required("layer");
    source.time_option = "--layer";
  }
  if (source.level_column().empty()) return read_network(source, observer);
  if (!source.response.empty()) {
    throw InputError("--by, --time and --layer are for binary ties. With --response, --each fits the networks apart.");
  }
  std::vector<NamedNetwork> networks = read_networks(source, observer);
  if (options.has("by")) return join_networks(networks, Parts::Kind::groups, source.by);
  if (options.has("time")) {
    order_waves(networks, source.time, observer);
    return join_networks(networks, Parts::Kind::waves, source.time);
  }
  check_layers(networks, source);
  return join_networks(networks, Parts::Kind::layers, source.time);
}

}  // namespace ergmpi
