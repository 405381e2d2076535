#include <algorithm>
#include <cmath>

#include "engine/network/parts.hpp"
#include "engine/roles/ego_design.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

std::vector<double> expansion_of(const LogitRows& rows, const std::vector<double>& coefficients) {
  std::vector<Lanes> scratch(packed_size(coefficients.size()));
  std::vector<double> packed(scratch.size());
  rows.expand(coefficients.data(), scratch, packed.data());
  return packed;
}

double log_logistic(double x) { return std::min(x, 0.0) - std::log1p(std::exp(-std::abs(x))); }

/// By counting the model's statistics with and without each dyad, among the ego's ties alone.
double pseudo_loglik_by_counting(const Model& model, const std::vector<Actor>& members,
                                 const std::vector<double>& coefficients) {
  const auto is_outside = [&](Dyad dyad) {
    return !std::ranges::binary_search(members, dyad.tail) || !std::ranges::binary_search(members, dyad.head);
  };
  double sum = 0;
  for (const Dyad dyad : all_dyads(model.shape())) {
    if (is_outside(dyad) || std::ranges::binary_search(model.network().missing, dyad)) continue;
    std::vector<Dyad> ties = model.ties();
    std::erase_if(ties, is_outside);
    const bool tied = std::erase(ties, dyad) == 1;
    const std::vector<double> without = model.statistics(ties, coefficients);
    ties.push_back(dyad);
    const std::vector<double> with = model.statistics(ties, coefficients);
    double log_odds = -std::log(members.size());
    for (std::size_t k = 0; k < with.size(); ++k) log_odds += coefficients[k] * (with[k] - without[k]);
    sum += log_logistic(tied ? log_odds : -log_odds);
  }
  return sum;
}

EgoSpec ego_spec(Network network, std::string formula) {
  EgoSpec spec;
  spec.model = {std::move(network), std::move(formula), ""};
  spec.min_size = 2;
  return spec;
}

TEST_CASE("The vector loop agrees with the library's exp and log") {
  for (const double scale : {0.0, 1e-9, 0.3, 3.0, 40.0, 1e4}) {
    Random random(Seed{1});
    const std::vector coefficients{scale, -0.7 * scale};
    LogitRows rows(2);
    std::vector<double> expected(packed_size(2));
    for (int row = 0; row < 37; ++row) {
      const std::vector x{random.uniform(), random.uniform()};
      const double offset = scale * (random.uniform() - 0.5);
      const auto tied = static_cast<double>(random.below(3));
      const auto untied = static_cast<double>(random.below(3));
      rows.add(x, offset, tied, untied);
      const double log_odds = offset + (coefficients[0] * x[0]) + (coefficients[1] * x[1]);
      const double p = std::exp(log_logistic(log_odds));
      const double q = std::exp(log_logistic(-log_odds));
      const double residual = (tied * q) - (untied * p);
      const double variance = (tied + untied) * p * q;
      const std::vector terms{(tied * log_logistic(log_odds)) + (untied * log_logistic(-log_odds)),
                              residual * x[0],
                              residual * x[1],
                              variance * x[0] * x[0],
                              variance * x[1] * x[0],
                              variance * x[1] * x[1]};
      std::ranges::transform(expected, terms, expected.begin(), std::plus{});
    }
    const std::vector<double> packed = expansion_of(rows, coefficients);
    for (std::size_t k = 0; k < packed.size(); ++k)
      CHECK(packed[k] == Approx(expected[k]).epsilon(1e-13).margin(1e-13));
  }
}

TEST_CASE("An ego network reaches out in both directions, and keeps the ties among its members") {
  Network network = random_network({6, true}, 0, 1);
  network.ties = {{0, 1}, {1, 2}, {1, 3}, {2, 0}, {4, 3}};
  EgoSpec spec = ego_spec(network, "edges");
  const EgoNetworks near(spec);
  CHECK(near.around(0) == std::vector<Actor>{0, 1, 2});
  CHECK(near.networks_of(near.egos()[3]).at(0).ties == std::vector<Dyad>{{0, 1}, {2, 1}});
  CHECK(near.networks_of(near.egos()[5]).empty());
  spec.radius = 2;
  CHECK(EgoNetworks(spec).around(0) == std::vector<Actor>{0, 1, 2, 3});
  spec.radius = 1'000'000'000'000;
  CHECK(EgoNetworks(spec).around(0) == std::vector<Actor>{0, 1, 2, 3, 4});
}

TEST_CASE("An ego's design gives its pseudo-likelihood, with levels and covariates from the whole network") {
  struct Case {
    Shape shape;
    std::uint64_t radius;
    const char* formula;
  };
  for (const auto& [shape, radius, formula] : {
           Case{{14, false}, 1, "edges + nodemix('group') + edgecov(near) + gwesp(0.5, fixed=TRUE) + degree(2)"},
           Case{{14, false}, 1, "absdiff('size') + triangle('group') + F(~kstar(2), ~nodematch('group'))"},
           Case{
               {11, true}, 1, "nodeicov('size') + mutual(same='group') + gwdsp(0.3, fixed=TRUE, type='OSP') + ctriple"},
           Case{{14, false, 6}, 2, "edges + b1factor('group') + b2star(2) + cycle(4) + edgecov(near)"},
       }) {
    Network network = random_network(shape, shape.directed ? 0.2 : 0.35, 3);
    network.missing = {network.ties.front()};
    network.ties.erase(network.ties.begin());
    EgoSpec spec = ego_spec(network, formula);
    spec.radius = radius;
    const EgoNetworks networks(spec);
    std::vector<double> coefficients(networks.model().size());
    for (std::size_t k = 0; k < coefficients.size(); ++k) coefficients[k] = std::sin(k + 1);
    for (Actor ego = 0; ego < shape.actors; ++ego) {
      CAPTURE(formula, ego);
      const EgoDesign design = build_ego_design(networks, networks.egos()[ego], {});
      const double loglik = design.networks == 0 ? 0 : expansion_of(design.rows, coefficients)[0];
      CHECK(loglik == Approx(pseudo_loglik_by_counting(networks.model(), networks.around(ego), coefficients)));
    }
  }
}

TEST_CASE("Offsets enter each dyad's log-odds, and an infinite one removes the dyad") {
  const Network network = random_network({12, false}, 0.4, 5);
  const EgoNetworks offset(ego_spec(network, "edges + offset(triangle)"));
  const EgoDesign design = build_ego_design(offset, offset.egos()[0], std::vector{0.4});
  CHECK(expansion_of(design.rows, {1.1})[0] ==
        Approx(pseudo_loglik_by_counting(offset.model(), offset.around(0), {1.1, 0.4})));
  CHECK_THROWS_WITH(build_ego_design(offset, offset.egos()[0], std::vector{-HUGE_VAL}), ContainsSubstring("forbids"));

  Network star = network;
  star.ties = {{0, 1}, {0, 2}, {0, 3}};
  const EgoNetworks open(ego_spec(star, "edges + offset(triangle)"));
  CHECK(build_ego_design(open, open.egos()[0], std::vector{-HUGE_VAL}).dyads == 3);
}

TEST_CASE("Over time an ego's log-likelihood is the sum over its waves") {
  for (const Shape shape : {Shape{10, true}, Shape{10, false, 4}}) {
    const std::vector<NamedNetwork> waves{{"1", random_network(shape, 0.5, 1)}, {"2", random_network(shape, 0.5, 2)}};
    const auto spec_for = [&](const Network& network) {
      EgoSpec spec = ego_spec(network, "edges + nodecov('size') + edgecov(near) + cycle(4)");
      spec.radius = 2;
      return spec;
    };
    const auto loglik = [](const EgoNetworks& networks, std::size_t ego) {
      return expansion_of(build_ego_design(networks, networks.egos()[ego], {}).rows, {0.5, 0.2, -0.3, 0.1})[0];
    };
    const Network joined = join_networks(waves, Parts::Kind::none);
    CHECK(std::ranges::is_sorted(joined.ties));
    EgoSpec spec = spec_for(joined);
    spec.kind = EgoKind::actor_over_time;
    const EgoNetworks pooled(spec);
    const EgoNetworks first(spec_for(waves[0].network));
    const EgoNetworks second(spec_for(waves[1].network));
    REQUIRE(pooled.egos().size() == 10);
    for (std::size_t ego = 0; ego < 10; ++ego)
      CHECK(loglik(pooled, ego) == Approx(loglik(first, ego) + loglik(second, ego)));
  }
}

}  // namespace
}  // namespace ergmpi::testing
