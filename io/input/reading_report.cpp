#include "io/input/reading_report.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <vector>

#include "io/text/number_text.hpp"

namespace ergmpi::input {
namespace {

std::uint64_t count_isolates(const Network& network) {
  std::vector<bool> tied(network.shape.actors);
  for (const Dyad tie : network.ties) tied[tie.tail] = tied[tie.head] = true;
  return static_cast<std::uint64_t>(std::count(tied.begin(), tied.end(), false));
}

std::string describe_networks(std::span<const NamedNetwork> networks, const NetworkSource& source) {
  const auto total = [&](auto count) {
    std::uint64_t sum = 0;
    for (const NamedNetwork& named : networks) sum += count(named.network);
    return sum;
  };
  const std::uint64_t actors = total([](const Network& network) { return network.shape.actors; });
  const std::uint64_t first_mode = total([](const Network& network) { return network.shape.first_mode; });
  const std::uint64_t ties = total([](const Network& network) { return network.ties.size(); });
  const std::uint64_t missing = total([](const Network& network) { return network.missing.size(); });
  std::string text = "Read ";
  if (networks.size() > 1) text += fmt::format("{} networks, in all ", networks.size());
  text += counted(actors, "actor");
  if (first_mode > 0) text += fmt::format(" ({} of the first mode, {} of the second)", first_mode, actors - first_mode);
  text += ", " + counted(ties, source.kind == NetworkKind::directed ? "directed tie" : "undirected tie");
  if (missing > 0) text += ", " + counted(missing, "unobserved dyad");
  text += fmt::format(" and {}.", counted(total(count_isolates), "isolate"));
  if (!source.edges.empty() && source.nodes.empty()) text += " Without --nodes, only actors that the ties name exist.";
  return text;
}

}  // namespace

void report_reading(std::span<const NamedNetwork> networks, const SetAside& set_aside, const NetworkSource& source,
                    Observer& observer) {
  observer.note(describe_networks(networks, source));
  std::vector<std::string> parts;
  if (set_aside.loops > 0) parts.push_back(counted(set_aside.loops, "loop"));
  if (set_aside.repeated > 0) parts.push_back(counted(set_aside.repeated, "repeated row"));
  if (set_aside.mirrored > 0) parts.push_back(counted(set_aside.mirrored, "mirrored row"));
  if (set_aside.unobserved_ties > 0)
    parts.push_back(counted(set_aside.unobserved_ties, "tie") + " listed in --missing");
  if (!parts.empty()) observer.note(fmt::format("Set aside {}.", fmt::join(parts, ", ")));
  if (set_aside.unlisted_dyads > 0 && !source.dyads.empty()) {
    observer.warn(
        fmt::format("{} has no row for {}; each counts as no tie, with covariates of 0. List in --missing "
                    "any that were not observed.",
                    source.dyads, counted(set_aside.unlisted_dyads, "dyad")));
  }
}

}  // namespace ergmpi::input
