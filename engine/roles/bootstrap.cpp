#include "engine/roles/bootstrap.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <iterator>

#include "engine/clustering/partitions.hpp"
#include "engine/support/quantile.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t fresh_starts = 4;

struct Refit {
  Mixture mixture;
  std::vector<bool> same_role;

  void serialize(auto& archive) { archive(mixture, same_role); }
};

struct RefitResample {
  StartingPoints points;
  Mixture reported;
  Partition role_of;
  Seed seed;

  [[nodiscard]] Mixture refit(const EgoDesigns& designs) const {
    Random random(seed.then("egos"));
    Vector weights = Vector::Zero(std::ssize(role_of));
    for (std::size_t draw = 0; draw < role_of.size(); ++draw) {
      ++weights[static_cast<Eigen::Index>(random.below(role_of.size()))];
    }
    const MixtureObjective objective = designs.objective(std::move(weights));
    LocalMixture local(objective);
    local.centre_at(reported);
    Summit best = climb_by_em(local, Finish::rough);
    for (std::size_t number = 0; number < fresh_starts && reported.roles() > 1; ++number) {
      Summit rival = points.climb(objective, reported.roles(), number, seed);
      if (rival.loglik > best.loglik) best = std::move(rival);
    }
    return best.mixture;
  }

  Refit operator()(const EgoDesigns& designs) const {
    const MixtureObjective all_egos = designs.objective();
    LocalMixture local(all_egos);
    local.centre_at(refit(designs));
    Matrix membership;
    local.expect(local.centre(), membership);
    Matrix overlap = Matrix::Zero(membership.cols(), membership.cols());
    for (Eigen::Index ego = 0; ego < membership.rows(); ++ego) overlap.row(role_of[ego]) += membership.row(ego);

    const std::vector<std::size_t> counterpart = match_labels(overlap);
    const Partition now = likeliest_roles(membership);
    Refit aligned{local.centre().reordered(counterpart), {}};
    for (std::size_t ego = 0; ego < now.size(); ++ego)
      aligned.same_role.push_back(now[ego] == counterpart[role_of[ego]]);
    return aligned;
  }
  void serialize(auto& archive) { archive(points, reported, role_of, seed); }
};

void summarise_refits(RoleBootstrap& bootstrap) {
  const auto resamples = static_cast<Eigen::Index>(bootstrap.resamples);
  const auto table =
      Matrix::Map(bootstrap.coefficients.data(), std::ssize(bootstrap.coefficients) / resamples, resamples);
  for (Eigen::Index row = 0; row < table.rows(); ++row) {
    Vector values = table.row(row);
    std::sort(values.begin(), values.end());
    bootstrap.std_error.push_back(std::sqrt(covariance_of(values)(0, 0)));
    bootstrap.lower.push_back(quantile_of(as_span(values), 0.025));
    bootstrap.upper.push_back(quantile_of(as_span(values), 0.975));
  }
  for (double& count : bootstrap.stability) count /= static_cast<double>(resamples);
}

}  // namespace

RoleBootstrap bootstrap_roles(const Shared<EgoDesigns>& designs, const StartingPoints& points,
                              const RoleSolution& solution, const RoleOptions& options, Team& team,
                              Observer& observer) {
  const std::size_t roles = solution.mixture.roles();
  const std::string stage = fmt::format("Resamples for {} role{}", roles, roles == 1 ? "" : "s");
  RoleBootstrap bootstrap;
  bootstrap.stability.resize(solution.role_of.size());
  const auto make = [&](std::size_t number) {
    return RefitResample{points, solution.mixture, solution.role_of, options.seed.then("resample").then(number)};
  };
  team.farm(designs, options.resamples, make, [&](std::size_t /*number*/, const Refit& refit) {
    std::ranges::copy(refit.mixture.shares, std::back_inserter(bootstrap.shares));
    std::ranges::copy(refit.mixture.coefficients, std::back_inserter(bootstrap.coefficients));
    for (std::size_t ego = 0; ego < refit.same_role.size(); ++ego)
      bootstrap.stability[ego] += refit.same_role[ego] ? 1 : 0;
    observer.progress(stage, static_cast<double>(++bootstrap.resamples) / static_cast<double>(options.resamples));
  });
  summarise_refits(bootstrap);
  return bootstrap;
}

Partition likeliest_roles(const Matrix& membership) {
  Partition role_of(membership.rows());
  for (Eigen::Index ego = 0; ego < membership.rows(); ++ego) {
    Eigen::Index likeliest = 0;
    membership.row(ego).maxCoeff(&likeliest);
    role_of[ego] = static_cast<std::uint32_t>(likeliest);
  }
  return role_of;
}

}  // namespace ergmpi
