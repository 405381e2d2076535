#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/estimation/diagnosis.hpp"
#include "engine/estimation/quadrature.hpp"
#include "engine/sampling/diagnostics.hpp"
#include "tests/engine/estimation/fits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

const std::vector<Dyad> kite{{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}};

/// At the estimate, the exact mean of each estimated statistic is the observed one, and the log-likelihood is exact.
Fit check_against_enumeration(const Shared<Model>& model, FitOptions options = with_method(Method::mcmle)) {
  options.precision = 0.02;
  options.loglik_precision = 0.02;
  Fit result = fit_alone(model, options);
  INFO(result.diagnosis);
  REQUIRE(result.outcome == Outcome::converged);
  const SampleSpace all(*model, {result.estimate, result.taper, false});
  const SampleSpace seen(*model, {result.estimate, result.taper, true});
  for (std::size_t k = 0; k < model->size(); ++k) {
    if (std::isnan(result.std_error[k])) continue;
    CHECK(all.mean()[k] == Approx(seen.mean()[k]).margin(0.1 * all.sd()[k]));
    CHECK(result.mc_error[k] <= 0.02 * result.std_error[k]);
  }
  const double null = result.loglik_is_relative ? -std::log(all.probabilities().size()) : 0;
  CHECK(result.loglik ==
        Approx(seen.log_normaliser() - all.log_normaliser() - null).margin(4 * result.loglik_mc_error));
  return result;
}

}  // namespace

TEST_CASE("an MCMLE agrees with enumeration") {
  constexpr Shape five{5, false, 0};
  SECTION("plain") { check_against_enumeration(model_of(with_ties(five, kite), "edges + triangle")); }
  SECTION("where the MPLE is infinite") {
    const auto model = model_of(with_ties(five, {{0, 1}, {0, 2}, {1, 2}, {3, 4}}), "edges + triangle");
    CHECK(fit_alone(model, with_method(Method::mple)).outcome == Outcome::recedes);
    check_against_enumeration(model);
  }
  SECTION("with an infinite coefficient") {
    const Fit result =
        check_against_enumeration(model_of(with_ties(five, {{0, 1}, {1, 2}, {3, 4}}), "edges + triangle"));
    CHECK(std::isinf(result.estimate[1]));
  }
  SECTION("with an offset") {
    FitOptions options = with_method(Method::mcmle);
    options.offset_coefficients = {0.5};
    check_against_enumeration(model_of(with_ties(five, kite), "edges + offset(triangle)"), options);
  }
  SECTION("with unobserved dyads") {
    Network network = with_ties(five, kite);
    network.missing = {{0, 4}};
    check_against_enumeration(model_of(network, "edges + triangle"));
  }
  SECTION("under a constraint, which makes a statistic constant") {
    const Fit result = check_against_enumeration(model_of(with_ties(five, kite), "edges + triangle", "edges"));
    CHECK(result.loglik_is_relative);
    CHECK(result.estimate[0] == 0);
  }
  SECTION("tapered") {
    FitOptions options = with_method(Method::mcmle);
    options.taper = true;
    CHECK(check_against_enumeration(model_of(with_ties(five, kite), "edges + triangle"), options).taper.active());
  }
}

TEST_CASE("Monte Carlo errors match the spread over seeds") {
  const std::string formula = "edges + nodematch('group') + gwesp(0.25, TRUE)";
  const auto model = model_of(drawn_network({24, false, 0}, formula, {-3, 0.7, 0.6}, 3), formula);
  std::vector<double> estimates;
  std::vector<double> errors;
  std::vector<double> logliks;
  std::vector<double> loglik_errors;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    FitOptions options = with_method(Method::mcmle, seed);
    options.precision = 0.06;
    const Fit result = fit_alone(model, options);
    REQUIRE(result.outcome == Outcome::converged);
    estimates.push_back(result.estimate[2]);
    errors.push_back(result.mc_error[2]);
    logliks.push_back(result.loglik);
    loglik_errors.push_back(result.loglik_mc_error);
  }
  CHECK(std::sqrt(variance_of(estimates)) / mean_of(errors) == Approx(1).margin(0.35));
  CHECK(std::sqrt(variance_of(logliks)) / mean_of(loglik_errors) == Approx(1).margin(0.35));
}

TEST_CASE("an estimated decay is recovered") {
  const Network network = drawn_network({120, false, 0}, "edges + gwesp(0.5, TRUE)", {-4.2, 0.9}, 1);
  FitOptions options = with_method(Method::mcmle);
  options.precision = 0.1;
  options.loglik = false;
  const Fit result = fit_alone(model_of(network, "edges + gwesp(0.1)"), options);
  REQUIRE(result.outcome == Outcome::converged);
  CHECK(result.estimate[1] == Approx(0.9).margin(3 * result.std_error[1]));
  CHECK(result.estimate[2] == Approx(0.5).margin(3 * result.std_error[2]));
}

TEST_CASE("a decay is held at its limit where no tie has a second shared partner") {
  std::vector<Dyad> ties;
  for (Actor first = 0; first < 24; first += 3) {
    ties.insert(ties.end(), {{first, first + 1}, {first, first + 2}, {first + 1, first + 2}, {first + 2, first + 3}});
  }
  FitOptions options = with_method(Method::mcmle);
  options.precision = 0.1;
  options.loglik = false;
  const Fit result = fit_alone(model_of(with_ties({30, false, 0}, ties), "edges + gwesp(0.3)"), options);
  REQUIRE(result.outcome == Outcome::converged);
  CHECK(result.estimate[2] == 0);
  CHECK(std::isnan(result.std_error[2]));
}

TEST_CASE("a degenerate model is diagnosed, and can be fitted under a taper") {
  const Network network = drawn_network({60, false, 0}, "edges + gwesp(0.1, TRUE)", {-4.5, 1.8}, 1);
  const auto model = model_of(network, "edges + triangle");
  FitOptions options = with_method(Method::mcmle);
  options.precision = 0.1;
  const Fit plain = fit_alone(model, options);
  CHECK(plain.outcome == Outcome::degenerate);
  CHECK_THAT(plain.diagnosis, ContainsSubstring("most to blame is triangle"));
  CHECK_THAT(plain.diagnosis, ContainsSubstring("'edges + gwesp(0.5, fixed=TRUE)'"));
  options.taper = true;
  CHECK(fit_alone(model, options).outcome == Outcome::converged);
}

TEST_CASE("a penalty on two-paths beside closure is the term to drop") {
  const auto model = model_of(with_ties({5, false, 0}, kite), "edges + gwesp(0.7, TRUE) + gwdsp(0.7, TRUE)");
  Fit failed;
  failed.names = model->names();
  failed.offset = {false, false, false};
  failed.estimate = {-3, 0.6, -0.15};
  failed.observed = {900, 1500, 4800};
  const FitOptions options;
  Team team;
  Observer observer;
  const Fitting fitting{model, *model, options, team, observer, failed, {0, 1, 2}};
  CHECK_THAT(not_converged(fitting, "", std::vector{700.0, 900.0, 3200.0}).what(),
             ContainsSubstring("--model 'edges + gwesp(0.7, TRUE)'"));
}

TEST_CASE("the Gauss rule is exact for polynomials, and notices a function that it cannot follow") {
  const std::vector<QuadratureNode> nodes = gauss_legendre(8);
  const std::vector<double> no_noise(8);
  std::vector<double> cubic;
  std::vector<double> step;
  double integral = 0;
  for (const auto [at, weight] : nodes) {
    integral += weight * std::pow(at, 15);
    cubic.push_back(std::pow(at, 3));
    step.push_back(at > 0.7 ? 1 : 0);
  }
  CHECK(integral == Approx(1.0 / 16));
  CHECK(quadrature_error(nodes, cubic, no_noise) < 1e-12);
  CHECK(quadrature_error(nodes, step, no_noise) > 0.01);
}

}  // namespace ergmpi::testing
