#include "engine/roles/roles.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sstream>

#include "drivers/common/dry_run.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/common/search_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "engine/network/parts.hpp"
#include "engine/roles/ego_design.hpp"
#include "engine/roles/role_checks.hpp"
#include "engine/support/error.hpp"
#include "io/result/provenance.hpp"
#include "io/result/roles_record.hpp"

namespace ergmpi {
namespace {

EgoSpec read_ego_options(const Options& options, Observer& observer) {
  EgoSpec spec;
  if (options.has("by") || options.has("time")) {
    const std::string formula = read_formula(options);
    // Bound as one network, so that a formula's levels are the same in all of them.
    Network whole = join_networks(read_networks(network_source(options), observer), Parts::Kind::none);
    Parts parts = std::exchange(whole.parts, {});
    spec = {{std::move(whole), formula, read_constraints(options)},
            options.has("by") ? EgoKind::network : EgoKind::actor_over_time,
            std::move(parts.names),
            std::move(parts.of_actor)};
  } else {
    spec.model = read_model_spec(options, observer);
  }
  const bool given_networks = spec.kind == EgoKind::network;
  const bool two_modes = spec.model.network.shape.bipartite();
  spec.radius = options.whole("radius").value_or(two_modes ? 2 : 1);
  spec.min_size = std::max<std::uint64_t>(2, options.whole("min-size").value_or(given_networks ? 2 : spec.min_size));
  if (given_networks && options.has("radius")) {
    throw InputError("With --by the networks are clustered as they are, so there is no --radius.");
  }
  if (two_modes && spec.radius == 1) {
    throw InputError("In a two-mode network every ego network of radius 1 is a star. Use --radius 2 or more.");
  }
  return spec;
}

Mixture roles_from_result(const std::string& address, const std::vector<std::string>& names) {
  const Group result = open_result(address);
  const Roles earlier = result.has("roles") ? read_roles(result) : Roles{};
  if (earlier.solutions.empty()) throw InputError(fmt::format("--init: {} holds no roles.", address));
  if (earlier.names != names) {
    throw InputError(
        fmt::format("--init: the roles in {} have other coefficients: {}.", address, fmt::join(earlier.names, ", ")));
  }
  return earlier.solutions[earlier.chosen].mixture;
}

Mixture read_initial_roles(const std::string& text, const Model& model) {
  std::vector<std::string> names;
  for (const std::uint32_t index : role_coefficients(model)) names.push_back(model.names()[index]);
  std::error_code ignored;
  if (text.ends_with(".h5") || std::filesystem::exists(text, ignored)) return roles_from_result(text, names);

  Mixture mixture;
  std::istringstream rows(text);
  for (std::string row; std::getline(rows >> std::ws, row, ';');) {
    const std::vector<double> values = parse_numbers("init", row);
    require_one_each("init, in each row,", values, names);
    if (std::ranges::any_of(values, [](double value) { return std::abs(value) > overwhelming; })) {
      throw InputError(fmt::format("--init needs numbers of at most {} in size.", overwhelming));
    }
    mixture.coefficients.insert(mixture.coefficients.end(), values.begin(), values.end());
    mixture.shares.push_back(1);
  }
  if (mixture.roles() == 0) throw InputError("--init needs a row of coefficients for each role, with ; between rows.");
  for (double& share : mixture.shares) share /= static_cast<double>(mixture.roles());
  return mixture;
}

void read_role_counts(const Options& options, RoleOptions& plan) {
  if (plan.init) plan.fewest_roles = plan.most_roles = plan.init->roles();
  if (const auto range = read_range(options, "roles", 1)) std::tie(plan.fewest_roles, plan.most_roles) = *range;
  if (plan.init && (plan.fewest_roles != plan.init->roles() || plan.most_roles != plan.init->roles())) {
    throw InputError(fmt::format("--init has {} row{}, one for each role, but --roles is {}.", plan.init->roles(),
                                 plan.init->roles() == 1 ? "" : "s", options.required("roles")));
  }
}

RoleOptions read_role_options(const Options& options, const Model& model, Session& session) {
  RoleOptions plan;
  if (const auto init = options.text("init")) plan.init = read_initial_roles(*init, model);
  read_role_counts(options, plan);
  plan.starts = options.whole("starts").value_or(plan.init ? 1 : plan.starts);
  plan.resamples = options.whole("bootstrap").value_or(0);
  if (plan.resamples == 1) throw InputError("--bootstrap needs at least 2 resamples; 200 is usual.");
  plan.offset_coefficients = options.numbers("offset-coef");
  check_offset_coefficients(plan.offset_coefficients, model);
  plan.cross_tabs = read_cross_tab_names(options);
  plan.workers = session.chains();
  plan.seed = session.seed();
  return plan;
}

/// Dyads that are alike share a row, so an ego's rows grow more slowly than its dyads.
Demand roles_demand(const EgoNetworks& networks, const RoleOptions& plan) {
  double rows = 0;
  for (const Ego& ego : networks.egos()) {
    for (const EgoNetwork& network : networks.networks_of(ego)) {
      rows +=
          static_cast<double>(std::min(network.shape.dyad_count(), network.shape.actors + (2 * network.ties.size())));
    }
  }
  const auto size = static_cast<double>(networks.model().size());
  const double memberships = sizeof(double) * static_cast<double>(networks.egos().size() * plan.most_roles);
  Demand demand = simulation_demand(networks.model(), {}, false);
  demand.each_rank += 3 * rows * (size + 3) * sizeof(double);
  demand.each_worker += 2 * memberships * size * size;
  demand.disk += memberships * static_cast<double>(plan.most_roles);
  return demand;
}

Status run_roles(const Options& options, Session& session) {
  const Shared<EgoNetworks> networks = session.team().share<EgoNetworks>(read_ego_options(options, session.observer()));
  announce_terms(networks->model(), session.observer());
  const RoleOptions plan = read_role_options(options, networks->model(), session);
  if (options.has("dry-run")) {
    check_role_model(*networks, plan, session.observer());
    return report_dry_run(options, session, {roles_demand(*networks, plan)});
  }

  ResultWriter result(session, networks->model());
  write_roles(result.root(), networks->spec(), find_roles(networks, plan, session.team(), session.observer()));
  return result.publish_and_show(options);
}

}  // namespace

Command roles_command() {
  const OptionGroup roles{
      "Roles",
      {{"roles", Takes::text, "N|FROM:TO", "how many roles, or a range to compare; default 3"},
       {"starts", Takes::count, "N", "starts of EM for each number of roles; default 100, or 1 with --init"},
       {"init", Takes::input_or_text, "A,B;C,D|ROLES.h5", "the first start: a row for each role, or an earlier result"},
       {"radius", Takes::count, "N", "steps from an ego to the edge of its network; default 1, or 2 for two modes"},
       {"min-size", Takes::count, "N", "drop ego networks of fewer actors; default 5, or none with --by"},
       {"bootstrap", Takes::whole, "N", "resamples of the egos, for intervals and the stability of each role"},
       Option{"cross-tab", Takes::text, "ATTRIBUTE", "count the egos by this attribute and their role"}.repeatable(),
       offset_coef_option,
       dry_run_option}};
  return {.name = "roles",
          .summary = "cluster actors by the shape of their ego networks",
          .example = "--edges ties.csv --directed --model 'edges + mutual' --roles 1:6 --starts 1000 --bootstrap 200",
          .options = {network_options(), several_networks_options(), model_options(), roles},
          .run = run_roles};
}

}  // namespace ergmpi
