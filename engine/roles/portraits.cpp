#include "engine/roles/portraits.hpp"

#include <algorithm>
#include <cmath>

#include "engine/network/named_columns.hpp"

namespace ergmpi {
namespace {

std::string value_for(const Ego& ego, const Network& network, const Attribute& attribute) {
  std::vector<Actor> actors = ego.actors;
  const auto is_other = [&](Actor actor) { return network.labels[actor] != ego.label; };
  if (!std::ranges::all_of(actors, is_other)) std::erase_if(actors, is_other);
  std::erase_if(actors, [&](Actor actor) { return attribute.cells[actor].empty(); });
  if (actors.empty()) return "";
  const std::string& first = attribute.cells[actors.front()];
  return std::ranges::all_of(actors, [&](Actor actor) { return attribute.cells[actor] == first; })
             ? first
             : CrossTab::several_values;
}

}  // namespace

CrossTab cross_tabulate(const Network& network, const std::string& attribute, std::span<const Ego* const> kept,
                        const RoleSolution& solution) {
  const Attribute& column = attribute_named(network, attribute);
  std::vector<std::string> values;
  values.reserve(kept.size());
  for (const Ego* ego : kept) values.push_back(value_for(*ego, network, column));
  return cross_tabulate(attribute, values, solution.role_of, solution.mixture.roles());
}

std::vector<TypicalEgo> typical_egos(const EgoNetworks& networks, std::span<const Ego* const> kept,
                                     const EgoTable& table, const RoleSolution& solution,
                                     std::span<const double> logliks) {
  const std::size_t roles = solution.mixture.roles();
  std::vector<std::vector<std::size_t>> egos_of(roles);
  for (std::size_t ego = 0; ego < kept.size(); ++ego) egos_of[solution.role_of[ego]].push_back(ego);

  std::vector<TypicalEgo> typical(roles);
  for (std::size_t role = 0; role < roles; ++role) {
    std::vector<std::size_t>& egos = egos_of[role];
    if (egos.empty()) continue;
    std::ranges::stable_sort(egos, {}, [&](std::size_t ego) { return table.actors[ego] / table.networks[ego]; });
    const auto misfit = [&](std::size_t ego) {
      const double gain = table.own_loglik[ego] - logliks[(role * kept.size()) + ego];
      return (gain / table.dyads[ego]) - std::log(solution.membership[(ego * roles) + role]);
    };
    const std::size_t quarter = egos.size() / 4;
    const std::size_t ego = std::ranges::min(std::span(egos).subspan(quarter, egos.size() - (2 * quarter)), {}, misfit);
    EgoNetwork network = std::move(networks.networks_of(*kept[ego]).back());
    typical[role] = {static_cast<std::int64_t>(ego), std::move(network.members), std::move(network.ties)};
  }
  return typical;
}

}  // namespace ergmpi
