#include "engine/roles/roles.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numeric>

#include "engine/roles/bootstrap.hpp"
#include "engine/roles/ego_design.hpp"
#include "engine/roles/portraits.hpp"
#include "engine/roles/role_checks.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

struct DesignOneEgo {
  std::size_t ego = 0;
  std::vector<double> offset_coefficients;

  EgoDesign operator()(const EgoNetworks& networks) const {
    return build_ego_design(networks, networks.egos()[ego], offset_coefficients);
  }
  void serialize(auto& archive) { archive(ego, offset_coefficients); }
};

class RoleSearch {
 public:
  RoleSearch(const Shared<EgoNetworks>& networks, const RoleOptions& options, Team& team, Observer& observer)
      : networks_(networks), options_(options), team_(team), observer_(observer) {}

  Roles run() {
    const Model& model = networks_->model();
    for (const std::uint32_t index : role_coefficients(model)) found_.names.push_back(model.names()[index]);
    EgoDesigns built = build_designs();
    require_enough_egos(*networks_, kept_.size(), options_);
    found_.diagnosis = find_unidentified(built, found_.names);
    if (!found_.diagnosis.empty()) return std::move(found_);

    const Shared<EgoDesigns> designs = team_.share<EgoDesigns>(std::move(built));
    const StartingPoints points = fit_each_ego(designs, found_.egos, team_, observer_);
    for (std::size_t roles = options_.fewest_roles; roles <= options_.most_roles; ++roles) {
      RoleSolution solution = describe(designs, run_starts(designs, points, roles, options_, team_, observer_));
      if (options_.resamples > 0) {
        solution.bootstrap = bootstrap_roles(designs, points, solution, options_, team_, observer_);
      }
      found_.solutions.push_back(std::move(solution));
    }
    found_.chosen = std::ranges::min_element(found_.solutions, {}, &RoleSolution::bic) - found_.solutions.begin();
    warn_of_weaknesses(found_.solutions[found_.chosen], found_.names, observer_);
    return std::move(found_);
  }

 private:
  EgoDesigns build_designs() {
    const std::vector<Ego>& egos = networks_->egos();
    EgoDesigns designs;
    designs.predictors = found_.names.size();
    found_.ego_of.assign(networks_->model().shape().actors, -1);
    const double room = usable_memory();
    double bytes = 0;
    const auto make = [&](std::size_t ego) { return DesignOneEgo{ego, options_.offset_coefficients}; };
    team_.farm(networks_, egos.size(), make, [&](std::size_t index, EgoDesign design) {
      observer_.progress("Ego networks", static_cast<double>(index + 1) / static_cast<double>(egos.size()));
      if (design.rows.size() == 0) {
        found_.dropped.push_back(egos[index].label);
        return;
      }
      bytes += 3 * design.rows.bytes();  // with the copies that are made to share them
      if (bytes > room) require_memory(bytes, fmt::format("the networks of the first {} egos", index + 1));
      keep(egos[index], design);
      designs.add(std::move(design.rows));
    });
    return designs;
  }

  void keep(const Ego& ego, const EgoDesign& design) {
    for (const Actor actor : ego.actors) found_.ego_of[actor] = std::ssize(kept_);
    kept_.push_back(&ego);
    EgoTable& table = found_.egos;
    table.labels.push_back(ego.label);
    table.networks.push_back(design.networks);
    table.actors.push_back(design.actors);
    table.ties.push_back(design.ties);
    table.dyads.push_back(design.dyads);
  }

  /// Finishes the best start, and orders its roles by falling share.
  static bool polish(const Mixture& start, LocalMixture& local) {
    local.centre_at(start);
    const Summit summit = climb_by_em(local, Finish::fine);
    std::vector<std::size_t> order(start.roles());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t role) { return summit.mixture.shares[role]; });
    local.centre_at(summit.mixture.reordered(order));
    return summit.converged;
  }

  RoleSolution describe(const Shared<EgoDesigns>& designs, BestOfStarts<Summit> starts) {
    const MixtureObjective objective = objective_on_team(designs, team_);
    LocalMixture local(objective);
    RoleSolution solution;
    solution.converged = polish(starts.best.mixture, local);
    solution.mixture = local.centre();
    solution.loglik = local.loglik();
    const auto parameters = static_cast<double>(solution.mixture.coefficients.size() + solution.mixture.roles() - 1);
    solution.bic = (-2 * solution.loglik) + (parameters * std::log(kept_.size()));
    solution.optima = count_optima(starts.logliks);
    solution.start_logliks = std::move(starts.logliks);

    Matrix membership;
    local.expect(solution.mixture, membership);
    const Matrix by_ego = membership.transpose();
    solution.membership.assign(by_ego.data(), by_ego.data() + by_ego.size());
    solution.role_of = likeliest_roles(membership);
    for (Eigen::Index role = 0; role < membership.cols(); ++role) {
      solution.sizes.push_back(std::ranges::count(solution.role_of, role));
      const std::vector<bool> separated = separated_coefficients(local.information(membership, role), objective.metric);
      solution.separated.insert(solution.separated.end(), separated.begin(), separated.end());
    }
    const Vector logliks = local.logliks_by_role().reshaped();
    solution.typical = typical_egos(*networks_, kept_, found_.egos, solution, as_span(logliks));
    for (const std::string& attribute : options_.cross_tabs) {
      solution.cross_tabs.push_back(cross_tabulate(networks_->model().network(), attribute, kept_, solution));
    }
    return solution;
  }

  const Shared<EgoNetworks>& networks_;
  const RoleOptions& options_;
  Team& team_;
  Observer& observer_;
  std::vector<const Ego*> kept_;
  Roles found_;
};

}  // namespace

Roles find_roles(const Shared<EgoNetworks>& networks, const RoleOptions& options, Team& team, Observer& observer) {
  check_role_model(*networks, options, observer);
  return RoleSearch(networks, options, team, observer).run();
}

}  // namespace ergmpi
