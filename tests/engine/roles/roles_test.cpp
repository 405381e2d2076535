#include "engine/roles/roles.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/network/parts.hpp"
#include "engine/roles/ego_designs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

struct PlantedRole {
  std::size_t egos;
  std::array<double, 3> coefficients;
};
constexpr const char* planted_formula = "edges + nodematch('group') + triangle";
constexpr std::array<PlantedRole, 3> planted{{{45, {1.0, 0, 0}}, {30, {0.3, 2.5, 0}}, {15, {2.8, 0, -0.8}}}};

/// A Gibbs sampler of its own, so that the test shares no change statistic with the fit.
Network draw_ego_network(const PlantedRole& role, Random& random) {
  const auto size = static_cast<Actor>(20 + random.below(8));
  Network network = random_network({size, false}, 0, 1);
  std::vector<std::uint32_t> rows(size);
  const std::vector<Dyad> dyads = all_dyads(network.shape);
  const auto [edges, match, triangle] = role.coefficients;
  for (int sweep = 0; sweep < 15; ++sweep) {
    network.ties.clear();
    for (const auto [a, b] : dyads) {
      const double log_odds = edges + (a % 3 == b % 3 ? match : 0) + (triangle * std::popcount(rows[a] & rows[b]));
      const bool tied = random.uniform() < 1 / (1 + (size * std::exp(-log_odds)));
      if (tied) network.ties.push_back({a, b});
      if (tied == (((rows[a] >> b) & 1) != 0)) continue;
      rows[a] ^= 1U << b;
      rows[b] ^= 1U << a;
    }
  }
  return network;
}

std::vector<NamedNetwork> planted_networks() {
  Random random(Seed{7});
  std::vector<NamedNetwork> networks;
  for (const PlantedRole& role : planted) {
    for (std::size_t ego = 0; ego < role.egos; ++ego) {
      networks.push_back({"net" + std::to_string(networks.size()), draw_ego_network(role, random)});
    }
  }
  return networks;
}

/// Networks of eight actors, with these densities.
std::vector<NamedNetwork> random_networks(const std::vector<double>& densities) {
  std::vector<NamedNetwork> networks;
  networks.reserve(densities.size());
  for (const double density : densities) {
    networks.push_back({"net" + std::to_string(networks.size()), random_network({8, false}, density, networks.size())});
  }
  return networks;
}

RoleOptions options_for(std::size_t fewest, std::size_t most) {
  RoleOptions options;
  options.fewest_roles = fewest;
  options.most_roles = most;
  options.starts = 4;
  return options;
}

Roles cluster(const std::vector<NamedNetwork>& networks, const char* formula, const RoleOptions& options,
              std::uint64_t min_size = 2) {
  const Network whole = join_networks(networks, Parts::Kind::none);
  Team team;
  Observer silent;
  const EgoSpec spec{{whole, formula, ""}, EgoKind::network, whole.parts.names, whole.parts.of_actor, 1, min_size};
  return find_roles(team.share<EgoNetworks>(spec), options, team, silent);
}

bool all_finite(const std::vector<double>& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

TEST_CASE("Planted roles are recovered: their number, members, shares and coefficients") {
  RoleOptions options = options_for(2, 3);
  const std::vector<NamedNetwork> networks = planted_networks();
  CHECK(cluster(networks, planted_formula, options).chosen == 1);
  options.fewest_roles = 3;
  options.resamples = 20;
  const Roles found = cluster(networks, planted_formula, options);
  const RoleSolution& solution = found.solutions.at(0);
  CHECK(solution.converged);
  CHECK(solution.bic == Approx((-2 * solution.loglik) + (11 * std::log(90))));

  auto role_of = solution.role_of.begin();
  for (std::size_t role = 0; role < planted.size(); ++role) {
    const auto egos = static_cast<std::ptrdiff_t>(planted[role].egos);
    CHECK(std::count(role_of, role_of + egos, role) >= egos - 1);
    role_of += egos;
    CHECK(solution.mixture.shares[role] == Approx(static_cast<double>(egos) / 90).margin(0.02));
    CHECK(solution.role_of.at(solution.typical[role].ego) == role);
    for (std::size_t k = 0, at = 3 * role; k < 3; ++k, ++at) {
      CAPTURE(role, k);
      // Without matched labels the spread would be that between the roles.
      CHECK(solution.bootstrap.std_error[at] < 0.2);
      CHECK(std::abs(solution.mixture.coefficients[at] - planted[role].coefficients[k]) <
            3.5 * solution.bootstrap.std_error[at]);
      CHECK(solution.bootstrap.lower[at] < solution.mixture.coefficients[at]);
      CHECK(solution.bootstrap.upper[at] > solution.mixture.coefficients[at]);
      CHECK_FALSE(solution.separated[at]);
    }
  }
  CHECK(std::ranges::count(solution.bootstrap.stability, 1.0) >= 85);
}

TEST_CASE("With edges alone the solution is a fixed point of a binomial mixture's EM") {
  const Roles found = cluster(random_networks({0.1, 0.2, 0.2, 0.3, 0.4, 0.5, 0.6, 0.6}), "edges", options_for(2, 2));
  const RoleSolution& solution = found.solutions.at(0);
  const auto chance = [](double coefficient) { return 1 / (1 + (8 * std::exp(-coefficient))); };
  double loglik = 0;
  std::array<double, 2> egos{};
  std::array<double, 2> ties{};
  for (std::size_t ego = 0; ego < found.egos.size(); ++ego) {
    const double tied = found.egos.ties[ego];
    CHECK(chance(found.egos.own_coefficients[ego]) == Approx(tied / 28).epsilon(1e-4));
    const auto joint = [&](std::size_t role) {
      const double p = chance(solution.mixture.coefficients[role]);
      return solution.mixture.shares[role] * std::pow(p, tied) * std::pow(1 - p, 28 - tied);
    };
    loglik += std::log(joint(0) + joint(1));
    for (const std::size_t role : {0, 1}) {
      const double membership = joint(role) / (joint(0) + joint(1));
      CHECK(solution.membership[(2 * ego) + role] == Approx(membership));
      egos[role] += membership;
      ties[role] += membership * tied;
    }
  }
  CHECK(solution.loglik == Approx(loglik).epsilon(1e-12));
  for (const std::size_t role : {0, 1}) {
    CHECK(solution.mixture.shares[role] == Approx(egos[role] / 8).epsilon(1e-4));
    CHECK(chance(solution.mixture.coefficients[role]) == Approx(ties[role] / egos[role] / 28).epsilon(1e-4));
  }
}

TEST_CASE("A pass that is split into blocks of egos has the bits of a whole one") {
  Random random(Seed{1});
  EgoDesigns built;
  built.predictors = 1;
  for (const int rows : {150'000, 3, 60'000, 40, 9}) {
    LogitRows ego(1);
    for (int row = 0; row < rows; ++row) ego.add(std::array{random.uniform()}, -1, row % 2, 1);
    built.add(std::move(ego));
  }
  Team team;
  const Shared<EgoDesigns> designs = team.share<EgoDesigns>(std::move(built));
  REQUIRE(speedup_by_egos(*designs) == 2);
  const Mixture mixture{{0.5, 0.5}, {0.3, -2}};
  Matrix whole(3, 10);
  Matrix split = Matrix::Zero(3, 10);
  designs->objective().expand(mixture, whole);
  objective_on_team(designs, team).expand(mixture, split);
  CHECK((whole == split));
}

TEST_CASE("A role of complete networks separates, and stays finite") {
  const Roles found = cluster(random_networks({0.3, 0.3, 0.3, 1, 1}), "edges", options_for(2, 2));
  const RoleSolution& solution = found.solutions.at(0);
  CHECK(solution.sizes == std::vector<std::uint64_t>{3, 2});
  CHECK(solution.separated == std::vector{false, true});
  CHECK(found.egos.own_separated == std::vector{false, false, false, true, true});
  CHECK(solution.mixture.coefficients[1] == Approx(17).margin(3));
}

TEST_CASE("A start far from every ego leaves an empty role, and no NaN") {
  RoleOptions options = options_for(2, 2);
  options.init = Mixture{{0.5, 0.5}, {1, 0, -1e6, 1e6}};
  options.starts = 1;
  options.resamples = 3;
  const RoleSolution solution = cluster(random_networks({0.3, 0.4, 0.5}), "edges + triangle", options).solutions.at(0);
  CHECK(solution.sizes == std::vector<std::uint64_t>{3, 0});
  CHECK(solution.typical[1].ego == -1);
  for (const auto* values : {&solution.mixture.coefficients, &solution.membership, &solution.bootstrap.std_error}) {
    CHECK(all_finite(*values));
  }
}

TEST_CASE("What cannot be fitted is named") {
  const std::vector<NamedNetwork> networks = random_networks({0.3, 0.4, 0.5});
  CHECK_THROWS_WITH(cluster(networks, "edges", options_for(1, 4)), ContainsSubstring("4 roles are more than the 3"));
  CHECK_THROWS_WITH(cluster(networks, "edges", options_for(1, 1), 9), ContainsSubstring("the largest has 8"));
  CHECK_THAT(cluster(networks, "edges + degree(12)", options_for(2, 2)).diagnosis,
             ContainsSubstring("degree12 is constant in every ego network"));
  CHECK_THAT(cluster(networks, "edges + triangle + kstar(1)", options_for(2, 2)).diagnosis,
             ContainsSubstring("kstar1 follows from edges,"));
}

}  // namespace
}  // namespace ergmpi::testing
