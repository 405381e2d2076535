#include "engine/sampling/diagnostics.hpp"

#include <cmath>

#include "engine/sampling/dice.hpp"
#include "engine/sampling/simulate.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

std::vector<double> autoregression(double correlation, std::size_t length) {
  Random random(Seed{7});
  std::vector<double> series{0};
  while (series.size() < length) series.push_back((correlation * series.back()) + random.uniform() - 0.5);
  return series;
}

}  // namespace

TEST_CASE("the effective size of an autoregression is known") {
  const double correlation = GENERATE(0.0, 0.5, 0.98);
  constexpr double length = 200'000;
  const std::vector<double> series = autoregression(correlation, length);
  CHECK(effective_size(series, 4) == Approx(length * (1 - correlation) / (1 + correlation)).epsilon(0.12));
  CHECK(split_rhat(series, 4) < 1.01);
}

TEST_CASE("chains that disagree have few effective draws and a high R-hat") {
  std::vector<double> series = autoregression(0, 4000);
  for (std::size_t draw = 0; draw < 1000; ++draw) series[draw] += 2;
  CHECK(effective_size(series, 4) < 10);
  CHECK(split_rhat(series, 4) > 1.3);
}

TEST_CASE("a constant series has neither") {
  const std::vector<double> series(40, 3);
  CHECK(std::isnan(effective_size(series, 4)));
  CHECK(std::isnan(split_rhat(series, 4)));
}

TEST_CASE("the quick acceptance test is the exact one") {
  Random random(Seed{1});
  int disagreements = 0;
  for (int trial = 0; trial < 100'000; ++trial) {
    const double log_ratio = (6 * random.uniform()) - 4;
    const double hastings = 0.01 + (3 * random.uniform());
    const bool exact = Random(random).uniform() < std::exp(log_ratio) * hastings;
    disagreements += accept(log_ratio, hastings, random) == exact ? 0 : 1;
  }
  CHECK(disagreements == 0);
}

TEST_CASE("simulation burns in from a far start and spaces its draws") {
  const auto model = model_of(random_network({200, false, 0}, 0, 1), "edges + triangle");
  SimulationOptions options;
  options.coefficients = {-2, 0};
  options.draws = 400;
  Team team;
  Observer observer;
  const DrawSummary edges = simulate(model, options, team, observer).summaries[0];
  const double probability = 1 / (1 + std::exp(2.0));
  const double sd = std::sqrt(19'900 * probability * (1 - probability));
  CHECK(edges.ess > 80);
  CHECK(edges.mean == Approx(19'900 * probability).margin(4 * sd / std::sqrt(edges.ess)));
  CHECK(edges.sd == Approx(sd).epsilon(0.2));

  options.coefficients = {-2};
  CHECK_THROWS_WITH(simulate(model, options, team, observer), ContainsSubstring("2 coefficients (edges, triangle)"));
}

}  // namespace ergmpi::testing
