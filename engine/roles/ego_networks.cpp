#include "engine/roles/ego_networks.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace ergmpi {
namespace {

std::vector<Ego> list_egos(const Network& network, const EgoSpec& spec) {
  std::vector<Ego> egos;
  if (spec.kind == EgoKind::network) {
    for (const std::string& name : spec.network_names) egos.push_back({name, {}});
  }
  std::map<std::pair<bool, std::string_view>, std::size_t> place_by_mode_and_label;
  for (Actor actor = 0; actor < network.shape.actors; ++actor) {
    const std::string& label = network.labels[actor];
    std::size_t place = spec.kind == EgoKind::network ? spec.network_of[actor] : egos.size();
    if (spec.kind == EgoKind::actor_over_time) {
      place = place_by_mode_and_label.try_emplace({actor < network.shape.first_mode, label}, place).first->second;
    }
    if (place == egos.size()) egos.push_back({label, {}});
    egos[place].actors.push_back(actor);
  }
  return egos;
}

/// Those of the sorted `dyads` that join two members. A hub among few members costs no more than the members do.
std::vector<Dyad> dyads_among(std::span<const Actor> members, std::span<const Dyad> dyads) {
  std::vector<Dyad> among;
  for (Actor tail = 0; tail < members.size(); ++tail) {
    const auto own = std::ranges::equal_range(dyads, members[tail], {}, &Dyad::tail);
    if (own.size() > members.size()) {
      for (Actor head = 0; head < members.size(); ++head) {
        if (std::ranges::binary_search(own, members[head], {}, &Dyad::head)) among.push_back({tail, head});
      }
      continue;
    }
    for (const Dyad dyad : own) {
      const auto head = std::ranges::lower_bound(members, dyad.head);
      if (head != members.end() && *head == dyad.head) {
        among.push_back({tail, static_cast<Actor>(head - members.begin())});
      }
    }
  }
  return among;
}

EgoNetwork network_among(std::vector<Actor> members, const Network& whole) {
  const auto first_mode = std::ranges::lower_bound(members, whole.shape.first_mode) - members.begin();
  EgoNetwork part;
  part.shape = {static_cast<Actor>(members.size()), whole.shape.directed, static_cast<Actor>(first_mode)};
  part.ties = dyads_among(members, whole.ties);
  part.missing = dyads_among(members, whole.missing);
  part.members = std::move(members);
  return part;
}

}  // namespace

EgoNetworks::EgoNetworks(EgoSpec spec)
    : model_(std::exchange(spec.model, {})),
      spec_(std::move(spec)),
      graph_(model_.shape(), model_.ties()),
      egos_(list_egos(model_.network(), spec_)) {}

std::vector<Actor> EgoNetworks::around(Actor centre) const {
  std::vector<Actor> members{centre};
  std::vector<Actor> rim{centre};
  for (std::uint64_t step = 0; step < spec_.radius && !rim.empty(); ++step) {
    std::vector<Actor> met;
    for (const Actor actor : rim) {
      std::ranges::copy(graph_.neighbours(actor, Side::out), std::back_inserter(met));
      if (graph_.shape().directed) std::ranges::copy(graph_.neighbours(actor, Side::in), std::back_inserter(met));
    }
    std::ranges::sort(met);
    met.erase(std::unique(met.begin(), met.end()), met.end());
    rim.clear();
    std::ranges::set_difference(met, members, std::back_inserter(rim));
    const auto joined = members.insert(members.end(), rim.begin(), rim.end());
    std::ranges::inplace_merge(members, joined);
  }
  return members;
}

std::vector<EgoNetwork> EgoNetworks::networks_of(const Ego& ego) const {
  std::vector<EgoNetwork> networks;
  const auto add = [&](std::vector<Actor> members) {
    if (members.size() >= spec_.min_size) networks.push_back(network_among(std::move(members), model_.network()));
  };
  if (spec_.kind == EgoKind::network) {
    add(ego.actors);
  } else {
    for (const Actor centre : ego.actors) add(around(centre));
  }
  return networks;
}

}  // namespace ergmpi
