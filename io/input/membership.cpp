#include "io/input/membership.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"

namespace ergmpi::input {
namespace {

/// For each label, whether it stands at the first end of some pair, and whether at the second.
std::vector<std::array<bool, 2>> ends_named(const Relation& ties, std::size_t labels) {
  std::vector<std::array<bool, 2>> named(labels);
  for (const LabelPair& pair : ties.pairs) named[pair.from][0] = named[pair.to][1] = true;
  for (const Label label : ties.axes[0]) named[label][0] = true;
  for (const Label label : ties.axes[1]) named[label][1] = true;
  return named;
}

std::vector<Label> in_level_order(std::vector<Label> named, const Labels& labels) {
  std::sort(named.begin(), named.end());
  named.erase(std::unique(named.begin(), named.end()), named.end());
  std::vector<std::string_view> texts;
  texts.reserve(named.size());
  for (const Label label : named) texts.emplace_back(labels[label]);
  std::vector<Label> ordered = level_order(texts);
  for (Label& place : ordered) place = named[place];
  return ordered;
}

}  // namespace

std::vector<Member> members_of_pairs(const Relation& ties, std::span<const std::uint32_t> chosen, bool bipartite,
                                     const Labels& labels) {
  std::array<std::vector<Label>, 2> modes = ties.axes;
  if (!ties.is_matrix()) {
    for (const std::uint32_t pair : chosen) {
      modes[0].push_back(ties.pairs[pair].from);
      modes[bipartite ? 1 : 0].push_back(ties.pairs[pair].to);
    }
    for (std::vector<Label>& mode : modes) mode = in_level_order(std::move(mode), labels);
  }
  std::vector<Member> members;
  members.reserve(modes[0].size() + modes[1].size());
  for (const Label label : modes[0]) members.push_back({.label = label, .mode = 0});
  if (!bipartite) return members;
  for (const Label label : modes[1]) members.push_back({.label = label, .mode = 1});
  return members;
}

void check_shared_labels(const Relation& ties, const Labels& labels, Observer& observer) {
  const auto named = ends_named(ties, labels.size());
  Label shared = Labels::absent;
  for (Label label = 0; label < labels.size(); ++label) {
    if (!named[label][0] || !named[label][1]) continue;
    shared = std::min(shared, label);
    if (parse_number(labels[label])) continue;
    throw InputError(
        fmt::format("{} names '{}' at both ends, so its mode is unknown. Keep each mode at one end, or "
                    "give --nodes with a column 'mode'.",
                    ties.source, labels[label]));
  }
  if (shared == Labels::absent) return;
  observer.warn(fmt::format("{} has numbers such as '{}' at both ends; each is read as two actors, one of each mode.",
                            ties.source, labels[shared]));
}

void assign_modes(std::span<Member> members, const Relation& ties, const Directory& directory) {
  const auto named = ends_named(ties, directory.actors().size());
  for (Member& member : members) {
    const auto [first, second] = named[member.label];
    if (first == second) {
      throw InputError(
          fmt::format("The mode of '{}' is unknown, because the ties name it at {}. Add a column 'mode' "
                      "to {}, with the values 1 and 2.",
                      directory.actors()[member.label], first ? "both ends" : "neither end", directory.source()));
    }
    member.mode = second ? 1 : 0;
  }
}

}  // namespace ergmpi::input
