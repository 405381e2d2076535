#include "engine/roles/role_checks.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "engine/network/named_columns.hpp"
#include "engine/roles/ego_design.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

std::size_t largest_ego_network(const EgoNetworks& networks) {
  std::size_t largest = 0;
  for (const Ego& ego : networks.egos()) {
    if (networks.spec().kind == EgoKind::network) {
      largest = std::max(largest, ego.actors.size());
    } else {
      for (const Actor centre : ego.actors) largest = std::max(largest, networks.around(centre).size());
    }
  }
  return largest;
}

}  // namespace

void check_role_model(const EgoNetworks& networks, const RoleOptions& options, Observer& observer) {
  const Model& model = networks.model();
  const std::size_t predictors = role_coefficients(model).size();
  if (predictors == 0) throw InputError("The model has only offsets, so nothing can tell roles apart.");
  if (model.constraints().dyad_dependent()) {
    throw InputError("Roles take only constraints that fix dyads, not those on degrees or on the number of ties.");
  }
  for (const Decay& decay : model.decays()) {
    if (model.is_offset(decay.index)) continue;
    observer.warn(fmt::format("{}: roles estimate no decay, so it stays at {}. Add fixed=TRUE to say so.",
                              model.term_of(decay.index).text, decay.start));
  }
  for (const std::string& name : options.cross_tabs) attribute_named(model.network(), name);

  const auto egos = static_cast<double>(networks.egos().size());
  const double roles = std::min(static_cast<double>(options.most_roles), egos);
  const double solutions = std::min(static_cast<double>(options.most_roles - options.fewest_roles + 1), egos);
  const double expansions = 4 * egos * roles * static_cast<double>(packed_size(predictors));
  const double refits = static_cast<double>(options.resamples) * roles * static_cast<double>(predictors + 1);
  require_memory(sizeof(double) * (expansions + (2 * solutions * (refits + static_cast<double>(options.starts)))),
                 fmt::format("{} roles of {} coefficients for {} egos, with {} starts and {} resamples",
                             options.most_roles, predictors, egos, options.starts, options.resamples));
}

void require_enough_egos(const EgoNetworks& networks, std::size_t egos, const RoleOptions& options) {
  if (egos >= options.most_roles) return;
  const EgoSpec& spec = networks.spec();
  const char* const unit = spec.kind == EgoKind::network ? "network" : "ego network";
  if (egos > 0) {
    throw InputError(fmt::format("{} roles are more than the {} {}{} of at least {} actors. Lower --roles{}.",
                                 options.most_roles, egos, unit, egos == 1 ? "" : "s", spec.min_size,
                                 egos < networks.egos().size() ? " or --min-size" : ""));
  }
  const std::size_t largest = largest_ego_network(networks);
  if (largest >= spec.min_size) throw InputError(fmt::format("No {} has a dyad that is observed and free.", unit));
  throw InputError(fmt::format("No {} has {} actors; the largest has {}. Lower --min-size{}.", unit, spec.min_size,
                               largest, spec.kind == EgoKind::network ? "" : " or raise --radius"));
}

std::string find_unidentified(const EgoDesigns& designs, const std::vector<std::string>& names) {
  std::vector<std::string> constant;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (designs.nonzero[index] == 0) constant.push_back(names[index]);
  }
  if (!constant.empty()) {
    return fmt::format("{} is constant in every ego network: no tie changes it. Leave it out of the model.",
                       list_names(constant));
  }
  const Eigen::Index size = std::ssize(names);
  const std::optional<Vector> combination = find_dependence(Matrix::Map(designs.products.data(), size, size));
  if (!combination) return "";
  std::vector<std::string> involved;
  for (Eigen::Index index = 0; index < size; ++index) {
    if ((*combination)[index] != 0) involved.push_back(names[index]);
  }
  const std::string redundant = involved.back();
  involved.pop_back();
  return fmt::format(
      "In every ego network {} follows from {}, so their coefficients are not identified. Leave one out.", redundant,
      list_names(involved));
}

void warn_of_weaknesses(const RoleSolution& solution, const std::vector<std::string>& names, Observer& observer) {
  const std::size_t roles = solution.mixture.roles();
  for (std::size_t role = 0; role < roles; ++role) {
    std::vector<std::string> separated;
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (solution.separated[(role * names.size()) + index]) separated.push_back(names[index]);
    }
    if (solution.sizes[role] == 0) {
      observer.warn(fmt::format("Role {} of {} is empty: it is no ego's likeliest. Try fewer roles.", role + 1, roles));
    } else if (!separated.empty()) {
      observer.warn(
          fmt::format("Role {} of {} separates: {} can predict ties perfectly among its egos, or never varies "
                      "there. The values are kept finite, and their size means nothing.",
                      role + 1, roles, list_names(separated)));
    }
  }
  if (!solution.converged) {
    observer.warn(fmt::format("EM had not converged for {} roles: two of them may be nearly alike.", roles));
  }
  if (solution.optima.size() > 1 && solution.optima.front().starts == 1) {
    observer.warn(
        fmt::format("Only 1 of {} starts reached the best optimum for {} roles, so there may be a better one. "
                    "Raise --starts.",
                    solution.start_logliks.size(), roles));
  }
}

}  // namespace ergmpi
