#include "io/result/role_solution_record.hpp"

#include <array>

#include "io/result/cross_tab_record.hpp"
#include "io/result/network_record.hpp"

namespace ergmpi {
namespace {

constexpr std::array<std::pair<const char*, std::vector<double> RoleBootstrap::*>, 3> bootstrap_summaries{
    {{"std_error", &RoleBootstrap::std_error}, {"lower", &RoleBootstrap::lower}, {"upper", &RoleBootstrap::upper}}};

void write_role_bootstrap(const Group& group, const RoleBootstrap& bootstrap, std::size_t roles, std::size_t names) {
  group.write<double>("shares", bootstrap.shares, {bootstrap.resamples, roles});
  group.write<double>("coefficients", bootstrap.coefficients, {bootstrap.resamples, roles, names});
  for (const auto& [name, field] : bootstrap_summaries) group.write<double>(name, bootstrap.*field, {roles, names});
  group.write("stability", bootstrap.stability);
}

RoleBootstrap read_role_bootstrap(const Group& group, const RoleSolution& solution) {
  const std::size_t cells = solution.mixture.coefficients.size();
  RoleBootstrap bootstrap;
  bootstrap.shares = group.read<double>("shares");
  bootstrap.resamples = bootstrap.shares.size() / solution.mixture.roles();
  bootstrap.coefficients = group.read<double>("coefficients", bootstrap.resamples * cells);
  for (const auto& [name, field] : bootstrap_summaries) bootstrap.*field = group.read<double>(name, cells);
  bootstrap.stability = group.read<double>("stability", solution.role_of.size());
  return bootstrap;
}

void write_portraits(const Group& group, const RoleSolution& solution) {
  const Group typical = group.create_group("typical");
  for (std::size_t role = 0; role < solution.typical.size(); ++role) {
    const auto& [ego, actors, ties] = solution.typical[role];
    const Group member = typical.create_member(std::to_string(role + 1));
    member.set("ego", ego);
    member.write("actors", actors);
    write_dyads(member, "ties", ties);
  }
  write_cross_tabs(group, solution.cross_tabs);
}

void read_portraits(const Group& group, std::size_t actors, RoleSolution& solution) {
  for (const Group& member : group.group("typical").members()) {
    TypicalEgo& typical = solution.typical.emplace_back();
    typical.ego = checked_places(member, std::vector{member.get<std::int64_t>("ego")}, solution.role_of.size())[0];
    typical.actors = checked_places(member, member.read<Actor>("actors"), actors);
    const std::vector<Actor> ends = checked_places(member, member.read<Actor>("ties"), typical.actors.size());
    for (std::size_t at = 0; at + 1 < ends.size(); at += 2) typical.ties.push_back({ends[at], ends[at + 1]});
  }
  if (solution.typical.size() != solution.mixture.roles()) group.refuse("a role has no typical ego");
  solution.cross_tabs = read_cross_tabs(group, solution.mixture.roles());
}

}  // namespace

void write_role_solution(const Group& group, const RoleSolution& solution, std::size_t names) {
  const std::size_t roles = solution.mixture.roles();
  group.set("converged", solution.converged);
  group.write_scalar("pseudo_loglik", solution.loglik);
  group.write_scalar("bic", solution.bic);
  group.write("shares", solution.mixture.shares);
  group.write("sizes", solution.sizes);
  group.write<double>("coefficients", solution.mixture.coefficients, {roles, names});
  write_flag_table(group, "separated", solution.separated, {roles, names});
  group.write("role", solution.role_of);
  group.write<double>("membership", solution.membership, {solution.role_of.size(), roles});
  group.write("start_logliks", solution.start_logliks);
  std::vector<double> logliks;
  std::vector<std::uint64_t> starts;
  for (const Optimum& optimum : solution.optima) {
    logliks.push_back(optimum.loglik);
    starts.push_back(optimum.starts);
  }
  group.write("optimum_logliks", logliks);
  group.write("optimum_starts", starts);
  write_portraits(group, solution);
  if (solution.bootstrap.resamples > 0) {
    write_role_bootstrap(group.create_group("bootstrap"), solution.bootstrap, roles, names);
  }
}

RoleSolution read_role_solution(const Group& group, const Roles& found) {
  RoleSolution solution;
  solution.converged = group.get<bool>("converged");
  solution.loglik = group.read_scalar<double>("pseudo_loglik");
  solution.bic = group.read_scalar<double>("bic");
  solution.mixture.shares = group.read<double>("shares");
  const std::size_t roles = solution.mixture.roles();
  solution.sizes = group.read<std::uint64_t>("sizes", roles);
  solution.mixture.coefficients = group.read<double>("coefficients", roles * found.names.size());
  solution.separated = group.read_flags("separated", roles * found.names.size());
  solution.role_of = checked_places(group, group.read<std::uint32_t>("role", found.egos.size()), roles);
  solution.membership = group.read<double>("membership", found.egos.size() * roles);
  solution.start_logliks = group.read<double>("start_logliks");
  const auto logliks = group.read<double>("optimum_logliks");
  const auto starts = group.read<std::uint64_t>("optimum_starts", logliks.size());
  for (std::size_t k = 0; k < logliks.size(); ++k) solution.optima.push_back({logliks[k], starts[k]});
  if (roles == 0 || solution.optima.empty()) group.refuse("a solution has no roles or no optimum");
  read_portraits(group, found.ego_of.size(), solution);
  if (group.has("bootstrap")) solution.bootstrap = read_role_bootstrap(group.group("bootstrap"), solution);
  return solution;
}

}  // namespace ergmpi
