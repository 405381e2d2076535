#include "engine/roles/starts.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <iterator>

#include "engine/clustering/partitions.hpp"

namespace ergmpi {
namespace {

enum class StartKind : std::uint8_t { k_means, random, one_ego };

struct OwnFit {
  Summit summit;
  std::vector<bool> separated;
  std::vector<double> shrunk;  ///< towards the pooled fit, and all the way where the ego's own dyads say nothing

  void serialize(auto& archive) { archive(summit, separated, shrunk); }
};

struct FitOneEgo {
  std::size_t ego = 0;
  std::vector<double> pooled;

  OwnFit operator()(const EgoDesigns& designs) const {
    const MixtureObjective objective = designs.objective(Vector::Ones(1), ego);
    LocalMixture local(objective);
    local.centre_at(Mixture::of_equals(1, pooled));
    const Summit summit = climb_by_em(local, Finish::fine);
    const Matrix information = local.information(Matrix::Ones(1, 1), 0);
    const Vector departure = as_vector(summit.mixture.coefficients) - as_vector(pooled);
    const Vector shrunk = solve_symmetric(information + objective.metric, product(information, departure));
    return {summit, separated_coefficients(information, objective.metric), {shrunk.begin(), shrunk.end()}};
  }
  void serialize(auto& archive) { archive(ego, pooled); }
};

struct RunOneStart {
  StartingPoints points;
  std::size_t roles = 0;
  std::size_t number = 0;
  Seed seed;

  Summit operator()(const EgoDesigns& designs) const { return points.climb(designs.objective(), roles, number, seed); }
  void serialize(auto& archive) { archive(points, roles, number, seed); }
};

void standardise(std::vector<double>& profiles, Eigen::Index coefficients) {
  auto table = Matrix::Map(profiles.data(), coefficients, std::ssize(profiles) / coefficients);
  for (auto row : table.rowwise()) {
    row.array() -= row.mean();
    row.normalize();
  }
}

}  // namespace

Summit StartingPoints::climb(const MixtureObjective& objective, std::size_t roles, std::size_t number,
                             Seed seed) const {
  Random random(seed.then(number));
  const Eigen::Index egos = objective.weights.size();
  const auto kind = static_cast<StartKind>(number % 3);
  const Partition partition = kind == StartKind::random
                                  ? random_partition(egos, roles, random)
                                  : k_means(Matrix::Map(profiles.data(), std::ssize(pooled), egos), roles, random);
  LocalMixture local(objective);
  local.centre_at(Mixture::of_equals(roles, pooled));
  Mixture start = fit_partition(local, partition);
  if (kind == StartKind::one_ego && roles > 1) {
    std::copy_n(&own[random.below(egos) * pooled.size()], pooled.size(),
                &start.coefficients[(roles - 1) * pooled.size()]);
  }
  local.centre_at(std::move(start));
  return climb_by_em(local, Finish::rough);
}

StartingPoints fit_each_ego(const Shared<EgoDesigns>& designs, EgoTable& table, Team& team, Observer& observer) {
  const MixtureObjective objective = objective_on_team(designs, team);
  LocalMixture together(objective);
  together.centre_at(Mixture::of_equals(1, std::vector<double>(designs->predictors)));
  StartingPoints points{climb_by_em(together, Finish::fine).mixture.coefficients, {}, {}};

  const auto make = [&](std::size_t ego) { return FitOneEgo{ego, points.pooled}; };
  team.farm(designs, table.size(), make, [&](std::size_t ego, const OwnFit& fit) {
    std::ranges::copy(fit.summit.mixture.coefficients, std::back_inserter(table.own_coefficients));
    table.own_separated.insert(table.own_separated.end(), fit.separated.begin(), fit.separated.end());
    table.own_loglik.push_back(fit.summit.loglik);
    std::ranges::copy(fit.shrunk, std::back_inserter(points.profiles));
    observer.progress("Fitting each ego", static_cast<double>(ego + 1) / static_cast<double>(table.size()));
  });
  points.own = table.own_coefficients;
  standardise(points.profiles, std::ssize(points.pooled));
  return points;
}

BestOfStarts<Summit> run_starts(const Shared<EgoDesigns>& designs, const StartingPoints& points, std::size_t roles,
                                const RoleOptions& options, Team& team, Observer& observer) {
  const std::string stage = fmt::format("Starts for {} role{}", roles, roles == 1 ? "" : "s");
  BestOfStarts<Summit> starts;
  const auto take = [&](std::size_t /*number*/, Summit summit) {
    starts.add(std::move(summit));
    observer.progress(stage, static_cast<double>(starts.logliks.size()) / static_cast<double>(options.starts));
  };
  const MixtureObjective on_team = objective_on_team(designs, team);
  if (options.init) {
    LocalMixture local(on_team);
    local.centre_at(*options.init);
    take(0, climb_by_em(local, Finish::rough));
  }

  const std::size_t count = options.starts - starts.logliks.size();
  const Seed seed = options.seed.then("start").then(roles);
  if (count <= std::min(options.workers, speedup_by_egos(*designs))) {
    for (std::size_t number = 0; number < count; ++number) take(number, points.climb(on_team, roles, number, seed));
  } else {
    team.farm(designs, count, [&](std::size_t number) { return RunOneStart{points, roles, number, seed}; }, take);
  }
  return starts;
}

}  // namespace ergmpi
