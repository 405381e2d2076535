#include <algorithm>
#include <cmath>
#include <map>

#include "engine/gof/tables.hpp"
#include "tests/engine/estimation/fits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

using Names = std::vector<std::string>;
using Numbers = std::vector<double>;

/// Each network gets the attribute `town`: x, y, x, ...
Network joined(const std::vector<Network>& networks, Parts::Kind kind = Parts::Kind::groups) {
  std::vector<NamedNetwork> named;
  for (const Network& network : networks) {
    const std::string town = named.size() % 2 == 0 ? "x" : "y";
    named.push_back({std::to_string(named.size() + 11), network});
    named.back().network.attributes.push_back({"town", Names(network.shape.actors, town), "actors.csv", {}, {}});
  }
  return join_networks(named, kind, "class");
}

std::vector<Network> copies(std::size_t count, Shape shape, double density) {
  std::vector<Network> networks(count);
  for (std::size_t k = 0; k < count; ++k) networks[k] = random_network(shape, density, k + 1);
  return networks;
}

/// Of 2, 3 and 4 actors, with 1, 2 and 4 ties.
Network three_groups() {
  return joined({with_ties({2, false, 0}, {{0, 1}}), with_ties({3, false, 0}, {{0, 1}, {1, 2}}),
                 with_ties({4, false, 0}, {{0, 1}, {0, 2}, {1, 2}, {2, 3}})});
}

/// The log-likelihood and the expected statistics, from every network of each factor.
std::pair<double, Numbers> enumerated(const Model& model, const Numbers& coefficients, bool impute = false) {
  std::pair<double, Numbers> sum{0, Numbers(model.size())};
  for (const Model& factor : model.factors()) {
    const SampleSpace space(factor, {coefficients, {}, impute});
    sum.first += space.log_normaliser();
    std::ranges::transform(sum.second, space.mean(), sum.second.begin(), std::plus());
  }
  return sum;
}

}  // namespace

TEST_CASE("networks are split as they were joined") {
  const std::vector<Network> networks{random_network({5, false, 2}, 0.6, 1), random_network({7, false, 4}, 0.6, 2)};
  const std::vector<Network> parts = split_network(joined(networks));
  for (std::size_t k = 0; k < networks.size(); ++k) {
    CHECK(parts[k].shape == networks[k].shape);
    CHECK(parts[k].ties == networks[k].ties);
    CHECK(parts[k].attributes[1].cells == networks[k].attributes[1].cells);
    CHECK(parts[k].covariates[0].values == networks[k].covariates[0].values);
  }
}

TEST_CASE("N() weighs each network's statistics by R's model matrix") {
  struct Row {
    std::string formula;
    Names names;
    Numbers values;
  };
  for (const auto& [formula, names, values] : std::vector<Row>{
           {"density + dsp(0)", {"density", "dsp0"}, {1 + (2.0 / 3) + (4.0 / 6), 4}},
           {"nodefactor('group')", {"nodefactor.group.b", "nodefactor.group.c"}, {5, 4}},  // the first has no c
           {"N(~edges + triangle, ~n)", {"N(1)~edges", "N(n)~edges", "N(1)~triangle", "N(n)~triangle"}, {7, 24, 1, 4}},
           {"N(~edges, ~town * n)", {"N(1)~edges", "N(towny)~edges", "N(n)~edges", "N(towny:n)~edges"}, {7, 2, 24, 6}},
           {"N(~edges, ~town:n - 1)", {"N(townx:n)~edges", "N(towny:n)~edges"}, {18, 6}},
           {"N(~edges, ~0 + I(n > 2))", {"N(I(n > 2)FALSE)~edges", "N(I(n > 2)TRUE)~edges"}, {1, 6}},
           {"N(~edges, ~factor(class), subset=-1, label='a')", {"N(a,1)~edges", "N(a,factor(class)13)~edges"}, {6, 4}},
           {"N(~kstar(2), subset=~town == 'y', offset=~-n)", {"N(1)~kstar2", "offset(N(-n)~kstar2)"}, {1, -3}}}) {
    CAPTURE(formula);
    const Model model({three_groups(), formula, ""});
    REQUIRE(model.names() == names);
    for (std::size_t k = 0; k < values.size(); ++k) CHECK(model.observed_statistics()[k] == Approx(values[k]));
  }
  for (const auto& [formula, words] : std::map<std::string, std::string>{{"N(~edges, ~group)", "both a and b"},
                                                                         {"N(~edges, ~log(n - 2))", "network '11'"},
                                                                         {"N(~edges, ~n^2)", "I(n^2)"},
                                                                         {"N(~edges, subset=~n > 9)", "no network"},
                                                                         {"N(~gwesp, ~n)", "fixed=TRUE"},
                                                                         {"sociality", "other statistics"},
                                                                         {"memory", "--time"}}) {
    CHECK_THROWS_WITH(Model({three_groups(), formula, ""}), ContainsSubstring(words));
  }
}

TEST_CASE("a pooled density has its closed form, with the offset that N() presets") {
  const Fit plain = fit_alone(model_of(three_groups(), "edges"));
  CHECK(plain.estimate[0] == Approx(std::log(7.0 / 3)));
  CHECK(plain.dyads == 10);
  const Fit offset = fit_alone(model_of(three_groups(), "N(~edges, offset=2)"));
  CHECK(offset.estimate[0] == Approx(plain.estimate[0] - 2));
  CHECK(offset.loglik == Approx(plain.loglik));
}

TEST_CASE("a pooled MCMLE solves the likelihood equation that enumeration gives") {
  std::vector<Network> networks = copies(60, {4, false, 0}, 0.4);
  networks[3] = random_network({5, false, 0}, 0.5, 1);
  networks[4] = random_network({1, false, 0}, 0, 1);
  const bool incomplete = GENERATE(false, true);
  for (std::size_t k = 10; k < 30 && incomplete; ++k) {
    std::erase(networks[k].ties, Dyad{0, 1});
    networks[k].missing = {{0, 1}};
  }
  const auto model = model_of(joined(networks), "N(~edges, ~town) + triangle");
  FitOptions options = with_method(Method::mcmle);
  options.precision = 0.05;
  const Fit result = fit_alone(model, options);
  REQUIRE(result.outcome == Outcome::converged);
  const auto [log_normaliser, expected] = enumerated(*model, result.estimate);
  const auto [log_weight, observed] = enumerated(*model, result.estimate, true);
  for (std::size_t k = 0; k < model->size(); ++k) {
    CHECK(expected[k] == Approx(observed[k]).margin(0.2 * result.summaries[k].sd));
  }
  CHECK(result.loglik == Approx(log_weight - log_normaliser).margin(4 * result.loglik_mc_error));
}

TEST_CASE("constraints hold within each network, and the first wave stays as it is") {
  const auto model = model_of(joined(copies(3, {6, true, 0}, 0.3), Parts::Kind::waves), "mutual + memory", "edges");
  const std::vector<std::vector<Dyad>> observed = model->parts().split(model->ties());
  SimulationOptions options;
  options.coefficients = {0.5, 0.2};
  options.draws = 8;
  Team team;
  Observer observer;
  int changed = 0;
  simulate(model, options, team, observer, [&](auto networks) {
    for (const auto& network : networks) {
      const std::vector<std::vector<Dyad>> waves = model->parts().split(network.dyads);
      CHECK(waves[0] == observed[0]);
      CHECK(waves[1].size() == observed[1].size());
      changed += waves[2] != observed[2] ? 1 : 0;
    }
  });
  CHECK(changed == 8);
}

TEST_CASE("memory terms compare waves by label") {
  const Shape three{3, true, 0};
  std::vector<Network> waves{with_ties(three, {{0, 1}, {1, 2}}), with_ties(three, {{0, 1}, {1, 0}, {2, 1}}),
                             with_ties(three, {{0, 1}, {1, 2}, {2, 1}})};
  waves[2].labels = {"9", "1", "2"};  // so its ties are 9→1, 1→2 and 2→1
  const auto counted = [&](const std::string& formula) {
    return Model({joined(waves, Parts::Kind::waves), formula, ""}).observed_statistics();
  };
  CHECK(counted("edges + memory('auto') + memory('innovation') + memory + memory('loss')") == Numbers{6, 3, 3, 0, -3});
  CHECK(counted("delrecip + delrecip(TRUE)") == Numbers{4, 2});
  CHECK(counted("edges + memory('auto', lag=2)") == Numbers{3, 1});
  CHECK_THROWS_WITH(counted("memory(lag=3)"), ContainsSubstring("at least 4 waves"));
}

TEST_CASE("a panel's transition odds have their closed form, without the dyads whose past is unobserved") {
  std::vector<Network> waves = copies(4, {8, false, 0}, 0.4);
  std::erase(waves[1].ties, Dyad{2, 3});
  waves[1].missing = {{2, 3}};
  std::array<std::array<double, 2>, 2> transitions{};
  for (std::size_t t = 1; t < waves.size(); ++t) {
    for (const Dyad dyad : all_dyads(waves[t].shape)) {
      if (dyad == Dyad{2, 3} && t < 3) continue;
      ++transitions[std::ranges::count(waves[t - 1].ties, dyad)][std::ranges::count(waves[t].ties, dyad)];
    }
  }
  const Fit result = fit_alone(model_of(joined(waves, Parts::Kind::waves), "edges + memory('autoregression')"));
  CHECK(result.estimate[0] == Approx(std::log(transitions[0][1] / transitions[0][0])));
  CHECK(result.estimate[0] + result.estimate[1] == Approx(std::log(transitions[1][1] / transitions[1][0])));
}

TEST_CASE("the bootstrap's error is that of the networks' mean density") {
  std::vector<Network> networks(30);
  double sum = 0;
  double squares = 0;
  for (std::size_t k = 0; k < networks.size(); ++k) {
    networks[k] = random_network({10, true, 0}, k % 2 == 0 ? 0.2 : 0.6, k);
    const double density = static_cast<double>(networks[k].ties.size()) / 90;
    sum += density / 30;
    squares += density * density / 30;
  }
  FitOptions options = with_method(Method::mple);
  options.replicates = 995;
  const Fit result = fit_alone(model_of(joined(networks), "edges"), options);
  CHECK(result.replicates.size() == 995);
  CHECK(result.std_error[0] == Approx(std::sqrt((squares - (sum * sum)) / 30) / (sum * (1 - sum))).epsilon(0.08));
  CHECK(result.std_error[0] > 3 * result.naive_std_error[0]);
}

TEST_CASE("goodness of fit adds up networks, and keeps layers apart") {
  const Network groups = three_groups();
  CHECK(TableRules({groups, "degree, distance"}).measure({groups.ties, {}}) ==
        std::vector<Numbers>{{0, 5, 3, 1}, {0, 7, 3}});
  const Network layers =
      joined({with_ties({3, false, 0}, {{0, 1}}), with_ties({3, false, 0}, {})}, Parts::Kind::layers);
  const TableRules rules({layers, "degree"});
  CHECK(rules.rules()[1].name == "degree in 12");
  CHECK(rules.measure({layers.ties, {}}) == std::vector<Numbers>{{1, 2}, {3}});
}

}  // namespace ergmpi::testing
