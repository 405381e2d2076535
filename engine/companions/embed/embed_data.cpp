#include "engine/companions/embed/embed_data.hpp"

#include <algorithm>
#include <bit>
#include <fmt/core.h>

#include "engine/companions/embedders/netmf.hpp"
#include "engine/companions/embedders/skip_gram.hpp"
#include "engine/network/level_order.hpp"
#include "engine/network/named_columns.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

std::vector<Dyad> as_pairs(const Shape& shape, std::vector<Dyad> dyads) {
  for (Dyad& dyad : dyads) dyad = shape.dyad(dyad.tail, dyad.head);
  std::ranges::sort(dyads);
  dyads.erase(std::unique(dyads.begin(), dyads.end()), dyads.end());
  return dyads;
}

void require_range(std::string_view option, double value, double least, double most) {
  if (value < least || value > most) throw InputError(fmt::format("--{} must be from {} to {}.", option, least, most));
}

void check_method(const EmbedData& data) {
  constexpr Actor most_for_netmf = 200'000;
  const EmbedOptions& options = data.options;
  const Actor actors = data.plain.shape.actors;
  if (data.plain.ties.empty()) throw InputError("The network has no ties, so there is nothing to embed.");
  require_range("dimensions", static_cast<double>(data.dimensions), 2, 512);
  require_range("window", static_cast<double>(options.walks.window), 1, max_window);
  require_range("walk-length", static_cast<double>(options.walks.length), 2, 100'000);
  require_range("epochs", static_cast<double>(options.epochs), 1, 100'000);
  require_range("splits", static_cast<double>(data.splits), 0, 100'000);
  require_range("hold-out", options.held_out, 0, 0.5);
  if (options.method == EmbedMethod::netmf && data.dimensions > actors) {
    throw InputError(fmt::format("NetMF has at most as many --dimensions as actors, which are {}.", actors));
  }
  if (options.method == EmbedMethod::netmf && actors > most_for_netmf) {
    throw InputError(fmt::format(
        "NetMF's time grows with the square of the actors, so it takes at most {}. Use node2vec.", most_for_netmf));
  }
  if (options.method != EmbedMethod::graphsage) return;
  if (data.dimensions % 2 != 0) throw InputError("GraphSAGE joins two equal parts, so --dimensions must be even.");
  if (options.features.empty()) throw InputError("GraphSAGE needs --features: attributes of the actors, or degree.");
  if (options.supervised && options.label.empty()) throw InputError("--supervised needs a --label to learn.");
}

void read_labels(EmbedData& data) {
  constexpr std::size_t most_levels = 100;
  constexpr std::size_t fewest_actors = 10;
  const Attribute& attribute = attribute_named(data.network, data.options.label);
  data.levels = sorted_levels(attribute.cells);
  std::erase(data.levels, "");
  if (data.levels.size() < 2 || data.levels.size() > most_levels) {
    throw InputError(fmt::format("--label needs from 2 to {} levels, but '{}' has {}.", most_levels, attribute.name,
                                 data.levels.size()));
  }
  if (std::ranges::count(data.features.attributes, attribute.name) > 0) {
    throw InputError(fmt::format("'{}' is the --label, so it cannot be among the --features: it would predict itself.",
                                 attribute.name));
  }
  data.labels.classes = data.levels.size();
  for (Actor actor = 0; actor < attribute.cells.size(); ++actor) {
    if (attribute.cells[actor].empty()) continue;
    data.labels.actors.push_back(actor);
    data.labels.labels.push_back(
        static_cast<std::uint32_t>(std::ranges::find(data.levels, attribute.cells[actor]) - data.levels.begin()));
  }
  if (data.labels.actors.size() < fewest_actors) {
    throw InputError(fmt::format("--label needs {} actors with a value, but '{}' has {}.", fewest_actors,
                                 attribute.name, data.labels.actors.size()));
  }
}

}  // namespace

PlainNetwork::PlainNetwork(const Network& network)
    : shape{network.shape.actors, false, network.shape.first_mode},
      ties(as_pairs(shape, network.ties)),
      missing(as_pairs(shape, network.missing)) {
  std::erase_if(missing, [&](Dyad pair) { return std::ranges::binary_search(ties, pair); });
}

EmbedData::EmbedData(Recipe recipe)
    : network(std::move(recipe.network)),
      options(std::move(recipe.options)),
      plain(network),
      dimensions(options.dimensions.value_or(std::clamp(std::bit_floor(plain.shape.actors / 4), 2U, 128U))),
      splits(options.splits.value_or(std::clamp(20'000 / plain.shape.actors, 3U, 10U))) {
  check_method(*this);
  features = choose_features(network, options.features);
  if (!options.label.empty()) read_labels(*this);
  const std::size_t copies = options.method == EmbedMethod::netmf ? 14 : 6;
  require_memory(static_cast<double>(sizeof(double) * plain.shape.actors *
                                     ((copies * dimensions) + (3 * features.attributes.size()))),
                 fmt::format("{} dimensions for {} actors", dimensions, plain.shape.actors));
}

Embedding EmbedData::learn(const Graph& graph, const KnownLabels& known, std::span<const Actor> hidden,
                           Seed seed) const {
  Embedding learnt;
  if (options.method == EmbedMethod::node2vec) {
    learnt.coordinates = node2vec(graph, dimensions, options.walks, seed);
  } else if (options.method == EmbedMethod::netmf) {
    Netmf found = netmf(graph, dimensions, options.walks.window);
    learnt.coordinates = std::move(found.coordinates);
    learnt.singular_values = std::move(found.singular_values);
    learnt.residual = found.residual;
  } else {
    std::vector<Actor> seen;
    for (Actor actor = 0; actor < plain.shape.actors; ++actor) {
      if (!std::ranges::binary_search(hidden, actor)) seen.push_back(actor);
    }
    learnt.features = features;
    learnt.features.standardise(network, graph, seen);
    const Matrix inputs = learnt.features.apply(network, graph);
    SageTraining training =
        train_graphsage(graph, inputs, options.supervised ? known : KnownLabels{}, dimensions, options.epochs, seed);
    learnt.coordinates = apply_graphsage(training.weights, graph, inputs);
    learnt.weights = std::move(training.weights);
    learnt.losses = std::move(training.losses);
  }
  return learnt;
}

}  // namespace ergmpi
