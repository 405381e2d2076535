#include <algorithm>

#include "engine/sampling/simulate.hpp"
#include "engine/valued/count_law.hpp"
#include "tests/engine/valued/counts.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

Simulation simulate_counts(const Shared<Model>& model, std::vector<double> coefficients, bool impute = false) {
  SimulationOptions options;
  options.sampling.seed = {5};
  options.coefficients = std::move(coefficients);
  options.draws = 4000;
  options.impute = impute;
  Team team;
  Observer observer;
  return simulate(model, options, team, observer);
}

void expect_moments(const Simulation& simulation, const std::vector<double>& mean, const std::vector<double>& sd) {
  for (std::size_t k = 0; k < mean.size(); ++k) {
    const DrawSummary& drawn = simulation.summaries[k];
    CHECK(drawn.ess > 1000);
    CHECK(drawn.mean == Approx(mean[k]).epsilon(0).margin(4 * sd[k] / std::sqrt(drawn.ess)));
    CHECK(drawn.sd == Approx(sd[k]).epsilon(0.1));
  }
}

void expect_enumeration(const Shared<Model>& model, const std::vector<double>& coefficients, double most,
                        bool impute = false) {
  INFO(model->spec().formula);
  const auto is_free = [&](Dyad dyad) {
    return model->constraints().is_free(dyad) &&
           (!impute || std::ranges::binary_search(model->network().missing, dyad));
  };
  const auto exact = CountSpace(*model, most, is_free).at(coefficients);
  expect_moments(simulate_counts(model, coefficients, impute), exact.mean, exact.sd);
}

}  // namespace

TEST_CASE("A count's law has the closed form's total and moments, with few points however large its mean") {
  const CountRange endless{0, Reference::largest_count, false, {}};
  for (const double mean : {1e-4, 0.7, 12.0, 300.0, 5e3, 2e6}) {
    const CountLaw poisson =
        count_law([&](double y) { return (y * std::log(mean)) - mean - log_factorial(y); }, endless);
    CHECK(poisson.log_total == Approx(0).margin(1e-8));
    CHECK(poisson.mean() == Approx(mean).epsilon(1e-8));
    CHECK(poisson.variance() == Approx(mean).epsilon(1e-6));
    const CountLaw geometric = count_law([&](double y) { return -y * std::log1p(1 / mean); }, endless);
    CHECK(geometric.log_total == Approx(std::log1p(mean)).margin(1e-8));
    CHECK(geometric.variance() == Approx(mean * (1 + mean)).epsilon(1e-7));
    CHECK(poisson.points.size() + geometric.points.size() < 1200);
  }
  const std::vector<double> edges{4999, 5000};
  CHECK(count_law([](double y) { return y < 5000 ? 0 : std::log(3); }, {0, 9999, true, edges}).log_total ==
        Approx(std::log(20'000)));
  CHECK_FALSE(count_law([](double y) { return (1e-3 * y * y) - log_factorial(y); }, endless).finite());
}

TEST_CASE("Chains of counts agree with enumeration under every reference") {
  const Shape pairs{3, true};
  const Shape four{4, false};
  expect_enumeration(model_of(valued_network(pairs, "Binomial(2)", {}), "sum + nonzero + mutual + cyclicalweights"),
                     {-0.3, -1, 0.8, 0.3}, 2);
  expect_enumeration(model_of(valued_network(four, "Binomial(2)", {}), "sum + nodematch('group') + transitiveweights"),
                     {-2, 1, 0.9}, 2);
  expect_enumeration(model_of(valued_network(four, "DiscUnif(1,3)", {}), "sum + nodecovar(TRUE)"), {-0.4, 0.5}, 3);
  expect_enumeration(model_of(valued_network({3, false}, "Poisson", {}), "sum + nonzero + B(~triangle, 'nonzero')"),
                     {1, -3, 1.5}, 12);
  expect_enumeration(model_of(valued_network({2, true}, "Geometric", {}), "sum + mutual('nabsdiff')"), {-0.15, 1.5},
                     45);
  expect_enumeration(model_of(valued_network({5, false, 2}, "DiscUnif(0,2)", {}), "sum + nodecov('size') + nodecovar"),
                     {-0.5, 0.1, 0.4}, 2);
}

TEST_CASE("Chains of counts change only the free dyads, or only the unobserved ones") {
  Network network = valued_network({4, false}, "Binomial(3)", {2, 0, 1, 3, 0, 0});
  expect_enumeration(model_of(network, "sum + transitiveweights", "~blocks('group', levels2=2)"), {-1, 0.5}, 3);
  network.missing = {{0, 2}, {2, 3}};
  expect_enumeration(model_of(network, "sum + transitiveweights"), {-1, 0.5}, 3, true);
}

TEST_CASE("Chains cross between zero and counts in the thousands") {
  constexpr double mean = 3000;
  constexpr double share = 0.1;
  constexpr double dyads = 45;
  const auto model = model_of(valued_network({10, false}, "Poisson", {}), "sum + nonzero");
  const double variance = (share * mean) + (share * (1 - share) * mean * mean);
  expect_moments(simulate_counts(model, {std::log(mean), std::log(share / (1 - share)) - mean}),
                 {dyads * share * mean, dyads * share},
                 {std::sqrt(dyads * variance), std::sqrt(dyads * share * (1 - share))});
}

TEST_CASE("Chains pass between the two modes of a pair whose counts repel") {
  // The larger count has the mean 2,000 and the lesser 1,000, and either may be the larger.
  const auto model = model_of(valued_network({2, true}, "Poisson", {}), "sum + sender + mutual");
  expect_moments(simulate_counts(model, {std::log(2000), 0, std::log(0.5)}), {3000, 1500, 1000},
                 {std::sqrt(3000), std::sqrt((500 * 500) + 1500), std::sqrt(1000)});
}

TEST_CASE("Chains of shares agree with the series for reciprocity") {
  // A pair's normaliser is Σ θ^k / (k! (k + 1)²), whose terms times k and k (k - 1) give the moments.
  constexpr double theta = 3;
  std::vector<double> sums(3);
  for (int k = 0; k < 40; ++k) {
    const double term = std::exp((k * std::log(theta)) - log_factorial(k)) / ((k + 1) * (k + 1));
    sums = {sums[0] + term, sums[1] + (term * k / theta), sums[2] + (term * k * (k - 1) / (theta * theta))};
  }
  const double mean = sums[1] / sums[0];
  expect_moments(simulate_counts(model_of(valued_network({4, true}, "GERGM", {}), "mutual"), {theta}), {6 * mean},
                 {std::sqrt(6 * ((sums[2] / sums[0]) - (mean * mean)))});
}

TEST_CASE("A model with an infinite normaliser is not simulated") {
  const auto refusal = [](const std::string& reference, const std::string& formula, std::vector<double> coefficients) {
    return simulate_counts(model_of(valued_network({5, true}, reference, {}), formula), std::move(coefficients));
  };
  CHECK_THROWS_WITH(refusal("Geometric", "nonzero", {-1}), ContainsSubstring("needs the term sum"));
  CHECK_THROWS_WITH(refusal("Geometric", "sum + mutual", {-0.5, 1.1}), ContainsSubstring("to blame is mutual"));
  CHECK_THROWS_WITH(refusal("Geometric", "sum + transitiveweights", {-0.5, 0.6}), ContainsSubstring("infinite"));
  CHECK_THROWS_WITH(refusal("Poisson", "sum + nodeocovar", {-3, 0.001}), ContainsSubstring("to blame is nodeocovar"));
  CHECK_THROWS_WITH(refusal("Poisson", "sum + CMP", {-3, 1.1}), ContainsSubstring("to blame is CMP"));
  CHECK(refusal("Poisson", "sum + sum(2) + mutual('product')", {0, -0.1, 0.15}).summaries[0].ess > 1000);
}

}  // namespace ergmpi::testing
