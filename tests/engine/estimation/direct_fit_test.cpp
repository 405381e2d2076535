#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/estimation/design_likelihood.hpp"
#include "engine/model/trackers.hpp"
#include "tests/engine/estimation/fits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();

void hide(Network& network, std::vector<Dyad> dyads) {
  network.missing = std::move(dyads);
  std::erase_if(network.ties, [&](Dyad tie) { return std::ranges::binary_search(network.missing, tie); });
}

}  // namespace

TEST_CASE("counting far dyads by class gives the pseudo-likelihood of visiting every dyad") {
  const auto [shape, formula] = GENERATE(table<Shape, std::string>({
      {{70, false, 0}, "edges + nodematch('group') + gwesp(0.5, TRUE) + gwdegree(1, TRUE)"},
      {{70, false, 0}, "edges + gwdsp(0.5, TRUE) + nodefactor('group')"},
      {{40, false, 0}, "edgecov('near') + absdiff('size') + triangle"},
      {{90, false, 0}, "edgecov('near'):nodematch('group') + hamming('near') + kstar(2)"},
      {{90, false, 0}, "edgecov('near') + diff(~group == 'a')"},
      {{90, true, 0}, "edges + edgecov(t(near)) + mutual"},
      {{50, true, 0}, "nodemix('group') + mutual + gwesp(0.2, TRUE) + idegree(0:1) + ostar(2)"},
      {{60, false, 25}, "edges + nodefactor('group') + kstar(2)"},
  }));
  CAPTURE(formula);
  Network network = random_network(shape, 0.03, 2);
  hide(network, {{0, 30}, {3, 31}});
  const auto model = model_of(network, formula);
  std::vector<double> coefficients(model->size());
  for (std::size_t k = 0; k < coefficients.size(); ++k) coefficients[k] = std::sin(k + 1);

  const Graph graph(shape, network.ties);
  Trackers trackers(*model, graph, coefficients, network.ties);
  double expected = 0;
  for (const Dyad dyad : all_dyads(shape)) {
    if (std::ranges::binary_search(network.missing, dyad)) continue;
    SparseRow row;
    model->append_dyad_weights(dyad, row);
    const double log_odds = dot(row, coefficients) + trackers.score(dyad, graph.has(dyad));
    expected -= std::log1p(std::exp(graph.has(dyad) ? -log_odds : log_odds));
  }
  CHECK(pseudo_likelihood(*model, network.ties, DesignKind::dyads, coefficients).value ==
        Approx(expected).epsilon(1e-10));
}

TEST_CASE("the edges model has its closed form") {
  const auto model = model_of(random_network({30, false, 0}, 0.2, 1), "edges");
  const auto ties = static_cast<double>(model->ties().size());
  const Fit result = fit_alone(model);
  CHECK(result.method == Method::exact);
  CHECK(result.estimate[0] == Approx(std::log(ties / (435 - ties))));
  CHECK(result.std_error[0] == Approx(std::sqrt((1 / ties) + (1 / (435 - ties)))));
  CHECK(result.bic == Approx((-2 * result.loglik) + std::log(435)));
}

TEST_CASE("a pair-dependent fit is exact, with unobserved and fixed dyads too") {
  Network network = with_ties({4, true, 0}, {{0, 1}, {1, 0}, {1, 2}, {2, 3}, {3, 1}});
  if (GENERATE(false, true)) hide(network, {{0, 2}, {2, 1}});
  const auto model = model_of(network, "edges + mutual + nodeicov('size')", GENERATE("", "blocks('group', levels2=3)"));
  const Fit result = fit_alone(model);
  REQUIRE(result.outcome == Outcome::converged);
  const SampleSpace all(*model, {result.estimate, {}, false});
  const SampleSpace seen(*model, {result.estimate, {}, true});
  CHECK(result.loglik == Approx(seen.log_normaliser() - all.log_normaliser()));
  for (std::size_t k = 0; k < 3; ++k) CHECK(all.mean()[k] == Approx(seen.mean()[k]));
}

TEST_CASE("a statistic at its extreme gets an infinite coefficient") {
  std::string warnings;
  const Fit result = fit_alone(
      model_of(with_ties({6, false, 0}, {{0, 1}, {1, 2}, {3, 5}}), "edges + nodematch('group')"), {}, &warnings);
  CHECK(result.outcome == Outcome::converged);
  CHECK(result.estimate[1] == -inf);
  CHECK(result.estimate[0] == Approx(std::log(3.0 / 9)));
  CHECK_THAT(warnings, ContainsSubstring("nodematch.group"));
}

TEST_CASE("a receding combination and a linear dependence are named") {
  const Fit receding = fit_alone(model_of(with_ties({6, false, 0}, {{0, 3}, {1, 4}}), "edges + nodematch('group')"));
  CHECK(receding.outcome == Outcome::recedes);
  CHECK_THAT(receding.diagnosis, ContainsSubstring("-edges + nodematch.group"));

  const Network network = random_network({20, false, 0}, 0.2, 1);
  const Fit independent = fit_alone(model_of(network, "edges + nodefactor('group', levels=TRUE)"));
  CHECK(independent.outcome == Outcome::not_identified);
  CHECK_THAT(independent.diagnosis,
             ContainsSubstring("nodefactor.group.c = 2 edges - nodefactor.group.a - nodefactor.group.b"));

  const Fit dependent = fit_alone(model_of(network, "edges + kstar(1:2)"));
  CHECK(dependent.outcome == Outcome::not_identified);
  CHECK_THAT(dependent.diagnosis, ContainsSubstring("kstar1 = 2 edges"));
}

TEST_CASE("a covariate's unit does not matter") {
  const Network network = random_network({25, true, 0}, 0.2, 1);
  const Fit plain = fit_alone(model_of(network, "edges + mutual + absdiff('size')"));
  const Fit scaled = fit_alone(model_of(network, "edges + mutual + absdiff(~size * 1e12)"));
  CHECK(scaled.estimate[2] * 1e12 == Approx(plain.estimate[2]));
  CHECK(scaled.loglik == Approx(plain.loglik));
}

TEST_CASE("offsets are held, and one that rules out the network is refused") {
  const auto model = model_of(with_ties({6, false, 0}, {{0, 1}, {0, 3}}), "edges + offset(nodematch('group'))");
  FitOptions options;
  CHECK_THROWS_WITH(fit_alone(model, options), ContainsSubstring("--offset-coef"));
  options.offset_coefficients = {-inf};
  CHECK_THROWS_WITH(fit_alone(model, options), ContainsSubstring("rules out"));
  options.offset_coefficients = {0};
  CHECK(fit_alone(model, options).estimate[0] == Approx(std::log(2.0 / 13)));
}

TEST_CASE("fractional targets are met exactly") {
  FitOptions options;
  options.target_statistics = {20.5, 0.25};
  const Fit result = fit_alone(model_of(random_network({30, false, 0}, 0, 1), "edges + nodematch('group')"), options);
  CHECK(result.estimate[0] == Approx(std::log(20.25 / (300 - 20.25))));
  CHECK(result.estimate[0] + result.estimate[1] == Approx(std::log(0.25 / (135 - 0.25))));
}

TEST_CASE("Godambe errors exceed the naive ones under dependence") {
  const std::string formula = "edges + gwesp(0.25, TRUE)";
  const Fit result =
      fit_alone(model_of(drawn_network({60, false, 0}, formula, {-3.8, 1}, 1), formula), with_method(Method::mple));
  CHECK(result.std_error[1] > 1.2 * result.naive_std_error[1]);
  CHECK(result.estimate[1] == Approx(1).margin(3 * result.std_error[1]));
}

TEST_CASE("the MPLE of a decay maximises the pseudo-likelihood") {
  const Network network = drawn_network({120, false, 0}, "edges + gwesp(0.6, TRUE)", {-4.2, 0.8}, 2);
  const auto model = model_of(network, "edges + gwesp(0.2)");
  FitOptions options = with_method(Method::mple);
  options.godambe = false;
  const Fit result = fit_alone(model, options);
  REQUIRE(result.outcome == Outcome::converged);
  REQUIRE(result.estimate[2] > 0.02);
  for (const double change : {-0.02, 0.02}) {
    std::vector<double> beside = result.estimate;
    beside[2] += change;
    CHECK(pseudo_likelihood(*model, network.ties, DesignKind::dyads, beside).value < result.loglik);
  }
}

}  // namespace ergmpi::testing
