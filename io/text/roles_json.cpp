#include "io/result/roles_record.hpp"
#include "io/text/cross_tab_text.hpp"
#include "io/text/role_summary.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

template <class Cell>
std::vector<Cell> table_row(const std::vector<Cell>& table, std::size_t row, std::size_t columns) {
  const auto begin = table.begin() + static_cast<std::ptrdiff_t>(row * columns);
  return {begin, begin + static_cast<std::ptrdiff_t>(columns)};
}

/// One row of a (role or ego, coefficient) table.
Json role_coefficients_json(const std::vector<std::string>& names, std::size_t row,
                            const std::vector<double>& estimates, const std::vector<bool>& separated,
                            const RoleBootstrap& bootstrap = {}) {
  Json coefficients = Json::object();
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::size_t at = (row * names.size()) + index;
    Json json = Json::object().add("estimate", estimates[at]).add("separated", static_cast<bool>(separated[at]));
    if (bootstrap.resamples > 0) {
      json.add("std_error", bootstrap.std_error[at])
          .add("lower", bootstrap.lower[at])
          .add("upper", bootstrap.upper[at]);
    }
    coefficients.add(names[index], json);
  }
  return coefficients;
}

void add_solution_json(const Roles& found, const RoleSolution& solution, Json& json) {
  const std::vector<RoleSummary> summaries = summarise_roles(found.egos, solution);
  Json roles = Json::array();
  for (std::size_t role = 0; role < summaries.size(); ++role) {
    const std::int64_t typical = solution.typical[role].ego;
    Json one = Json::object().add("share", solution.mixture.shares[role]).add("size", solution.sizes[role]);
    one.add("coefficients", role_coefficients_json(found.names, role, solution.mixture.coefficients, solution.separated,
                                                   solution.bootstrap));
    one.add("empty", solution.sizes[role] == 0);
    one.add("separated", is_separated(table_row(solution.separated, role, found.names.size())));
    one.add("typical_ego", typical < 0 ? Json() : Json(found.egos.labels[typical]));
    if (solution.bootstrap.resamples > 0) one.add("stability", typical < 0 ? Json() : Json(summaries[role].stability));
    roles.push(one);
  }
  Json optima = Json::array();
  for (const auto [loglik, starts] : solution.optima) {
    optima.push(Json::object().add("pseudo_loglik", loglik).add("starts", starts));
  }
  json.add("pseudo_loglik", solution.loglik).add("bic", solution.bic).add("converged", solution.converged);
  json.add("starts", solution.start_logliks.size()).add("starts_at_best", solution.optima.front().starts);
  if (solution.bootstrap.resamples > 0) json.add("mean_stability", mean_stability(solution));
  json.add("roles", roles).add("optima", optima);
}

void add_egos_json(const Roles& found, const RoleSolution& solution, Json& json) {
  const EgoTable& egos = found.egos;
  const auto add_by_ego = [&](const char* name, const auto& value) {
    Json values = Json::object();
    for (std::size_t ego = 0; ego < egos.size(); ++ego) values.add(egos.labels[ego], value(ego));
    json.add(name, values);
  };
  add_by_ego("assignments", [&](std::size_t ego) { return solution.role_of[ego] + 1; });
  add_by_ego("memberships",
             [&](std::size_t ego) { return table_row(solution.membership, ego, solution.mixture.roles()); });
  if (solution.bootstrap.resamples > 0) {
    add_by_ego("stability", [&](std::size_t ego) { return solution.bootstrap.stability[ego]; });
  }
  add_by_ego("ego_fits", [&](std::size_t ego) {
    Json fit = Json::object().add("networks", egos.networks[ego]).add("actors", egos.actors[ego]);
    fit.add("ties", egos.ties[ego]).add("dyads", egos.dyads[ego]).add("pseudo_loglik", egos.own_loglik[ego]);
    return fit.add("coefficients", role_coefficients_json(found.names, ego, egos.own_coefficients, egos.own_separated));
  });
}

}  // namespace

void add_roles_json(const Group& result, Json& json) {
  const Roles found = read_roles(result);
  json.add("egos", found.egos.size()).add("dropped", found.dropped);
  if (!found.diagnosis.empty()) {
    json.add("converged", false).add("diagnosis", found.diagnosis);
    return;
  }
  const RoleSolution& best = found.solutions[found.chosen];
  add_solution_json(found, best, json);
  Json comparison = Json::array();
  for (const RoleSolution& solution : found.solutions) {
    Json one = Json::object().add("role_count", solution.mixture.roles());
    add_solution_json(found, solution, one);
    comparison.push(one);
  }
  json.add("comparison", comparison).add("cross_tabs", cross_tabs_json(best.cross_tabs));
  add_egos_json(found, best, json);
}

}  // namespace ergmpi
