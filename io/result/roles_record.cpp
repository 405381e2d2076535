#include "io/result/roles_record.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "io/result/network_record.hpp"
#include "io/result/role_solution_record.hpp"

namespace ergmpi {
namespace {

constexpr std::array<std::string_view, 3> ego_kind_names{"actor", "actor_over_time", "network"};

constexpr std::array<std::pair<const char*, std::vector<double> EgoTable::*>, 3> ego_counts{
    {{"actors", &EgoTable::actors}, {"ties", &EgoTable::ties}, {"dyads", &EgoTable::dyads}}};

void write_egos(const Group& group, const EgoTable& egos, std::size_t names) {
  group.write("labels", egos.labels);
  group.write("networks", egos.networks);
  for (const auto& [name, field] : ego_counts) group.write(name, egos.*field);
  if (egos.own_loglik.empty()) return;
  group.write<double>("coefficients", egos.own_coefficients, {egos.size(), names});
  write_flag_table(group, "separated", egos.own_separated, {egos.size(), names});
  group.write("pseudo_loglik", egos.own_loglik);
}

EgoTable read_egos(const Group& group, std::size_t names, bool fitted) {
  EgoTable egos;
  egos.labels = group.read<std::string>("labels");
  egos.networks = group.read<std::uint32_t>("networks", egos.size());
  for (const auto& [name, field] : ego_counts) egos.*field = group.read<double>(name, egos.size());
  if (!fitted) return egos;
  egos.own_coefficients = group.read<double>("coefficients", egos.size() * names);
  egos.own_separated = group.read_flags("separated", egos.size() * names);
  egos.own_loglik = group.read<double>("pseudo_loglik", egos.size());
  return egos;
}

}  // namespace

std::string_view ego_kind_name(EgoKind kind) { return ego_kind_names.at(static_cast<std::size_t>(kind)); }

void write_roles(const Group& result, const EgoSpec& spec, const Roles& roles) {
  const Group group = result.create_group("roles");
  group.set("ego_kind", ego_kind_name(spec.kind));
  group.set("radius", spec.radius);
  group.set("min_size", spec.min_size);
  group.write("network_names", spec.network_names);
  group.write("network_of", spec.network_of);
  group.write("names", roles.names);
  group.write("dropped", roles.dropped);
  group.write("ego_of", roles.ego_of);
  write_egos(group.create_group("egos"), roles.egos, roles.names.size());
  if (!roles.diagnosis.empty()) {
    group.set("diagnosis", roles.diagnosis);
    return;
  }
  const Group solutions = group.create_group("solutions");
  for (const RoleSolution& solution : roles.solutions) {
    const Group member = solutions.create_member(std::to_string(solution.mixture.roles()));
    write_role_solution(member, solution, roles.names.size());
    if (&solution == &roles.solutions[roles.chosen]) group.link("best", member);
  }
}

Roles read_roles(const Group& result) {
  const Group group = result.group("roles");
  Roles roles;
  if (group.has_attribute("diagnosis")) roles.diagnosis = group.get<std::string>("diagnosis");
  roles.names = group.read<std::string>("names");
  roles.egos = read_egos(group.group("egos"), roles.names.size(), roles.diagnosis.empty());
  roles.dropped = group.read<std::string>("dropped");
  roles.ego_of =
      checked_places(group, group.read<std::int64_t>("ego_of", read_shape(result).actors), roles.egos.size());
  if (!roles.diagnosis.empty()) return roles;
  for (const Group& member : group.group("solutions").members())
    roles.solutions.push_back(read_role_solution(member, roles));
  if (roles.solutions.empty()) group.refuse("it has no solution");
  roles.chosen = std::ranges::min_element(roles.solutions, {}, &RoleSolution::bic) - roles.solutions.begin();
  return roles;
}

EgoSpec read_ego_spec(const Group& result) {
  const Group group = result.group("roles");
  const auto* const kind = std::ranges::find(ego_kind_names, group.get<std::string>("ego_kind"));
  if (kind == ego_kind_names.end()) group.refuse("its kind of ego is unknown");
  EgoSpec spec;
  spec.kind = static_cast<EgoKind>(kind - ego_kind_names.begin());
  spec.radius = group.get<std::uint64_t>("radius");
  spec.min_size = group.get<std::uint64_t>("min_size");
  spec.network_names = group.read<std::string>("network_names");
  spec.network_of = checked_places(group, group.read<std::uint32_t>("network_of"), spec.network_names.size());
  return spec;
}

}  // namespace ergmpi
