#include <algorithm>
#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "engine/network/named_columns.hpp"
#include "engine/support/error.hpp"
#include "io/report/chapters.hpp"
#include "io/report/network_drawing.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"

namespace ergmpi {
namespace {

std::vector<std::string> prefixed_by(const std::string& column, std::vector<std::string> levels) {
  for (std::string& level : levels) level = fmt::format("{} = {}", column, level);
  return levels;
}

/// Nothing if it has more levels than there are colours.
std::optional<Colouring> colouring_by(const Attribute& attribute) {
  if (!attribute.fault.empty()) return {};
  std::vector<std::string> levels;
  for (const std::string& cell : attribute.cells) {
    if (!cell.empty() && std::ranges::find(levels, cell) == levels.end()) levels.push_back(cell);
    if (levels.size() > plot::distinct_colours) return {};
  }
  Colouring colouring{sorted_levels(std::move(levels)), {}};
  for (const std::string& cell : attribute.cells) {
    const auto level = std::ranges::find(colouring.groups, cell) - colouring.groups.begin();
    colouring.group_of.push_back(cell.empty() ? Colouring::none : static_cast<std::size_t>(level));
  }
  colouring.groups = prefixed_by(attribute.name, std::move(colouring.groups));
  return colouring;
}

Colouring colouring_named(const std::string& name, const Network& network) {
  if (auto colouring = colouring_by(attribute_named(network, name))) return std::move(*colouring);
  throw InputError(fmt::format("--colour needs at most {} levels, and '{}' has more.", plot::distinct_colours, name));
}

Colouring default_colouring(const Group& result, const Network& network) {
  if (const Parts& parts = network.parts; !parts.names.empty() && parts.names.size() <= plot::distinct_colours) {
    return {prefixed_by(parts.column, parts.names), {parts.of_actor.begin(), parts.of_actor.end()}};
  }
  for (const std::string& statistic : result.has("model") ? read_model(result).names : std::vector<std::string>{}) {
    for (const Attribute& attribute : network.attributes) {
      if ((statistic + ".").find("." + attribute.name + ".") == std::string::npos) continue;
      if (auto colouring = colouring_by(attribute)) return std::move(*colouring);
    }
  }
  if (!network.shape.bipartite()) return {};
  Colouring modes{{}, std::vector<std::size_t>(network.shape.actors, 1)};
  std::fill_n(modes.group_of.begin(), network.shape.first_mode, 0);
  return modes;
}

}  // namespace

void report_networks(const Group& result, const ReportOptions& options, Page& page) {
  const Network network = read_saved_network(result);
  const std::size_t simulated = simulated_network_count(result);
  const Colouring colouring =
      options.colour ? colouring_named(*options.colour, network) : default_colouring(result, network);
  if (network.ties.empty() && simulated == 0) return;
  page.section("The network");
  if (!network.ties.empty()) {
    const auto [figure, remark] = draw_network(network, network.ties, colouring);
    page.figure("network", figure, "The observed network." + remark);
  }
  if (simulated > 0) {
    const std::vector<Dyad> ties = read_simulated_network(result, simulated - 1);
    const auto [figure, remark] = draw_network(network, ties, colouring);
    page.figure("simulated-network", figure,
                fmt::format("One network simulated from the model, with {} ties.{}", ties.size(), remark));
  }
}

}  // namespace ergmpi
