#include "engine/companions/ame/ame.hpp"

#include <numeric>

#include "engine/companions/ame/ame_data.hpp"
#include "engine/companions/ame/variates.hpp"
#include "engine/sampling/diagnostics.hpp"
#include "tests/engine/dyadic/planted.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

Ame posterior_of(const Network& network, Family family, std::size_t rank, std::uint64_t most_sweeps = 20'000) {
  Team team;
  Observer silent;
  const AmeOptions options{Seed{1}, 2, 0.1, most_sweeps, 40, {}};
  return sample_ame(team.share<AmeData>(AmeSpec{{"", network}, "edges + nodematch('group')", family, rank}), options,
                    team, silent);
}

double correlation_of(const std::vector<double>& one, const std::vector<double>& other) {
  const double products = std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  const auto count = static_cast<double>(one.size());
  return (products - (count * mean_of(one) * mean_of(other))) / (count - 1) /
         std::sqrt(variance_of(one) * variance_of(other));
}

/// A draw from the model of rank 1, in which undirected opposites attract. One dyad in ten is unobserved.
struct PlantedEffects {
  static constexpr double homophily = 0.8;
  static constexpr double reciprocity = 0.5;

  Network network;
  std::vector<double> effects;
  std::vector<double> multiplicative;

  PlantedEffects(Shape shape, Family family, double unit = 1) : network(random_network(shape, 0, 1)) {
    Random random(Seed{5});
    const std::size_t actors = shape.actors;
    const std::size_t sides = shape.directed ? 2 : 1;
    std::vector<double> positions;
    std::vector<double> shared_errors;
    for (std::size_t k = 0; k < actors * sides; ++k) {
      effects.push_back(0.6 * draw_standard_normal(random));
      positions.push_back(random.below(2) == 0 ? 0.9 : -0.9);
    }
    for (std::size_t k = 0; k < actors * actors; ++k) {
      multiplicative.push_back(-positions[k / actors * sides] * positions[(k % actors * sides) + sides - 1]);
      shared_errors.push_back(draw_standard_normal(random));
    }
    plant_values(network, [&](Dyad dyad) {
      const auto [low, high] = std::minmax(dyad.tail, dyad.head);
      const double value = -0.5 + (dyad.tail % 3 == dyad.head % 3 ? homophily : 0) + effects[dyad.tail * sides] +
                           effects[(dyad.head * sides) + sides - 1] + multiplicative[(dyad.tail * actors) + dyad.head] +
                           (std::sqrt(reciprocity) * shared_errors[(low * actors) + high]) +
                           (std::sqrt(1 - reciprocity) * draw_standard_normal(random));
      if (random.below(10) == 0) return std::nan("");
      return family == Family::gaussian ? value * unit : static_cast<double>(value > 0);
    });
  }
};

TEST_CASE("A cut normal has the right mean, however far out the cut") {
  const double floor = GENERATE(-1.5, 0.3, 0.7, 30.0);
  Random random(Seed{1});
  std::vector<double> draws(10'000);
  for (double& draw : draws) draw = draw_normal_above(floor, random);
  CHECK(std::ranges::min(draws) >= floor);
  CHECK(std::abs(mean_of(draws) - (normal_density(floor) / normal_cdf(-floor))) <
        4 * std::sqrt(variance_of(draws)) / 100);
}

TEST_CASE("Planted additive and multiplicative effects are recovered") {
  const bool directed = GENERATE(false, true);
  const Family family = GENERATE(Family::binomial, Family::gaussian);
  CAPTURE(directed, family);
  const PlantedEffects planted({family == Family::gaussian ? 24U : 40U, directed}, family);
  const Ame found = posterior_of(planted.network, family, 1);
  REQUIRE(found.diagnosis.empty());
  const auto recovers = [&](const std::string& name, double truth) {
    const DrawSummary& summary = found.summaries.at(std::ranges::find(found.names, name) - found.names.begin());
    CAPTURE(name, summary.mean, summary.sd);
    CHECK(std::abs(summary.mean - truth) < 3 * summary.sd);
    CHECK(summary.sd < 0.25);
  };
  recovers("nodematch.group", PlantedEffects::homophily);
  recovers("va", 0.36);
  if (directed) recovers("rho", PlantedEffects::reciprocity);
  if (family == Family::gaussian) recovers("ve", 1);
  CHECK(correlation_of(found.effects, planted.effects) > 0.75);
  CHECK(correlation_of(found.multiplicative, planted.multiplicative) > 0.75);
  CHECK((found.scales[0] > 0) == directed);
  CHECK(std::ranges::min(found.checks.p) > 0);
}

TEST_CASE("The predictive checks see a multiplicative term that the model lacks") {
  const Ame found = posterior_of(PlantedEffects({30, false}, Family::gaussian).network, Family::gaussian, 0);
  CHECK(found.checks.bins.back() == "triad.dep");
  CHECK(found.checks.observed.back() < found.checks.min.back());
}

TEST_CASE("A Gaussian posterior follows the response's units") {
  const auto in_units = [](double unit) {
    return posterior_of(PlantedEffects({12, true}, Family::gaussian, unit).network, Family::gaussian, 0).summaries;
  };
  const std::vector<DrawSummary> plain = in_units(1e-2);
  const std::vector<DrawSummary> small = in_units(1e-6);
  CHECK(std::abs((small[1].mean * 1e4) - plain[1].mean) < 0.3 * plain[1].sd);
  CHECK(std::abs((small[2].mean * 1e8) - plain[2].mean) < 0.3 * plain[2].sd);
  CHECK(in_units(30)[2].mean / (30 * 30) < 1);  // a prior in too large a unit would inflate the planted 0.36
}

TEST_CASE("Chains that are too short give a diagnosis and no estimate") {
  const Ame found = posterior_of(PlantedEffects({20, false}, Family::binomial).network, Family::binomial, 1, 100);
  CHECK(found.diagnosis.find("--max-sweeps") != std::string::npos);
  CHECK(found.draws.total() == 160);
  CHECK(found.fitted.empty());
}

}  // namespace
}  // namespace ergmpi::testing
