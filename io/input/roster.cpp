#include "io/input/roster.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace ergmpi::input {

Roster::Roster(const Labels& labels, bool directed)
    : labels_(&labels), shape_{.directed = directed}, actors_(labels.size(), {nobody, nobody}) {}

std::optional<std::array<Member, 2>> Roster::seat(std::span<const Member> members) {
  for (const Member& member : members_) actors_[member.label] = {nobody, nobody};
  members_.clear();
  std::copy_if(members.begin(), members.end(), std::back_inserter(members_), [](Member m) { return m.mode == 0; });
  shape_.first_mode = members_.size() < members.size() ? static_cast<Actor>(members_.size()) : 0;
  std::copy_if(members.begin(), members.end(), std::back_inserter(members_), [](Member m) { return m.mode == 1; });
  shape_.actors = 0;
  for (const Member& member : members_) {
    Actor& place = actors_[member.label][member.mode];
    if (place != nobody) return std::array{members_[place], member};
    place = shape_.actors++;
  }
  return std::nullopt;
}

Actor Roster::actor(Label label, std::size_t end) const {
  return actors_[label][end] != nobody ? actors_[label][end] : actors_[label][1 - end];
}

Dyad Roster::ends(const LabelPair& pair) const { return {actor(pair.from, 0), actor(pair.to, 1)}; }

std::string Roster::describe(const LabelPair& pair) const {
  return fmt::format("'{}' and '{}'", text(pair.from), text(pair.to));
}

std::vector<Placed> place_pairs(const Relation& relation, std::span<const std::uint32_t> chosen, const Roster& roster) {
  std::vector<Placed> placed;
  placed.reserve(chosen.size());
  for (const std::uint32_t pair : chosen) {
    const auto [tail, head] = roster.ends(relation.pairs[pair]);
    if (tail == Roster::nobody || head == Roster::nobody || !roster.shape().can_tie(tail, head)) continue;
    placed.push_back({roster.shape().dyad(tail, head), pair});
  }
  std::sort(placed.begin(), placed.end());
  return placed;
}

Covariate merge_values(const Relation& relation, const PairValues& values, std::span<const Placed> placed,
                       const Roster& roster) {
  Covariate covariate{values.name, {}, {}, values.fault};
  if (!values.fault.empty()) return covariate;
  for (std::size_t at = 0; at < placed.size(); ++at) {
    const auto [dyad, pair] = placed[at];
    const double value = values.numbers[pair];
    if (at == 0 || placed[at - 1].dyad != dyad) {
      if (value == 0) continue;
      covariate.dyads.push_back(dyad);
      covariate.values.push_back(value);
    } else if (const std::uint32_t earlier = placed[at - 1].pair; !same_value(value, values.numbers[earlier])) {
      const bool mirrored = relation.pairs[pair].from != relation.pairs[earlier].from;
      return {values.name,
              {},
              {},
              fmt::format("{}, column '{}': {} have the value {} here, but {} on line {}.{}", relation.where(pair),
                          values.name, roster.describe(relation.pairs[pair]), value, values.numbers[earlier],
                          relation.pairs[earlier].line,
                          mirrored ? " On an undirected network the values must be symmetric." : "")};
    }
  }
  return covariate;
}

Covariate make_covariate(const Relation& relation, const PairValues& values, std::span<const Placed> placed,
                         const Roster& roster) {
  const auto is_unknown = [&](const Placed& entry) { return std::isnan(values.numbers[entry.pair]); };
  const auto unknown = values.fault.empty() ? std::find_if(placed.begin(), placed.end(), is_unknown) : placed.end();
  if (unknown == placed.end()) return merge_values(relation, values, placed, roster);
  return {values.name,
          {},
          {},
          fmt::format("{}: the value of '{}' is missing for {}.", relation.where(unknown->pair), values.name,
                      roster.describe(relation.pairs[unknown->pair]))};
}

std::vector<Dyad> distinct_dyads(std::span<const Placed> placed) {
  std::vector<Dyad> dyads;
  dyads.reserve(placed.size());
  for (const Placed& entry : placed) {
    if (dyads.empty() || dyads.back() != entry.dyad) dyads.push_back(entry.dyad);
  }
  return dyads;
}

}  // namespace ergmpi::input
