#include <cmath>

#include "engine/support/error.hpp"
#include "tests/engine/estimation/fits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

constexpr Shape five_actors{5, false, 0};
const std::vector<Dyad> tailed_triangle{{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}};

/// The score is zero at the estimate, and the log-likelihood is that of brute force.
Fit check_exact_fit(const Shared<Model>& model, const FitOptions& options = {}) {
  Fit result = fit_alone(model, options);
  INFO(result.diagnosis);
  REQUIRE(result.outcome == Outcome::converged);
  CHECK(result.method == Method::exact);
  const SampleSpace all(*model, {result.estimate, {}, false});
  const SampleSpace seen(*model, {result.estimate, {}, true});
  for (std::size_t k = 0; k < model->size(); ++k) {
    if (!std::isnan(result.std_error[k])) CHECK(all.mean()[k] == Approx(seen.mean()[k]).margin(1e-4));
  }
  const double null = result.loglik_is_relative ? -std::log(all.probabilities().size()) : 0;
  CHECK(result.loglik == Approx(seen.log_normaliser() - all.log_normaliser() - null).margin(1e-5));
  return result;
}

}  // namespace

TEST_CASE("a tiny network is fitted exactly") {
  Network network = with_ties(five_actors, tailed_triangle);
  SECTION("plain") { check_exact_fit(model_of(network, "edges + triangle")); }
  SECTION("with one standard error that can be checked") {
    const auto model = model_of(network, "triangle");
    const Fit result = check_exact_fit(model);
    CHECK(result.std_error[0] == Approx(1 / SampleSpace(*model, {result.estimate, {}, false}).sd()[0]));
  }
  SECTION("with a large offset") {
    FitOptions options;
    options.offset_coefficients = {4};
    check_exact_fit(model_of(network, "edges + offset(triangle)"), options);
  }
  SECTION("with unobserved dyads") {
    network.missing = {{0, 4}};
    check_exact_fit(model_of(network, "edges + triangle"));
  }
  SECTION("with a fixed number of ties") {
    const Fit result = check_exact_fit(model_of(network, "edges + triangle", "edges"));
    CHECK(result.loglik_is_relative);
    CHECK(result.estimate[0] == 0);
  }
  SECTION("with an extreme that only a constraint makes") {
    network.ties = {{0, 1}, {0, 2}, {1, 2}};
    CHECK(fit_alone(model_of(network, "triangle", "edges")).estimate[0] == HUGE_VAL);
  }
  SECTION("among the networks without triangles") {
    network.ties = {{0, 1}, {1, 2}, {3, 4}};
    CHECK(check_exact_fit(model_of(network, "edges + triangle")).estimate[1] == -HUGE_VAL);
  }
  SECTION("with a decay") {
    network = with_ties({6, false, 0}, {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {3, 4}, {4, 5}});
    FitOptions options;
    options.offset_coefficients = {-1};
    CHECK(std::isfinite(check_exact_fit(model_of(network, "offset(edges) + gwesp(0.5)"), options).estimate[2]));
  }
}

TEST_CASE("an exact fit matches target statistics") {
  FitOptions options;
  options.target_statistics = {4.5, 1.25};
  const auto model = model_of(with_ties(five_actors, {}), "edges + triangle");
  const SampleSpace space(*model, {fit_alone(model, options).estimate, {}, false});
  CHECK(space.mean()[0] == Approx(4.5));
  CHECK(space.mean()[1] == Approx(1.25));
  options.target_statistics = {4.5, 6};
  CHECK(fit_alone(model, options).outcome == Outcome::recedes);
}

TEST_CASE("an exact fit says why there is no estimate") {
  const Fit cycle =
      fit_alone(model_of(with_ties(five_actors, {{0, 1}, {0, 4}, {1, 2}, {2, 3}, {3, 4}}), "edges + kstar(2)"));
  CHECK(cycle.outcome == Outcome::recedes);
  CHECK_THAT(cycle.diagnosis, ContainsSubstring("kstar2 to -Inf"));

  const Network network = with_ties(five_actors, tailed_triangle);
  CHECK(fit_alone(model_of(network, "edges + triangle + kstar(1)")).outcome == Outcome::not_identified);
  FitOptions options;
  options.offset_coefficients = {-HUGE_VAL};
  CHECK_THROWS_AS(fit_alone(model_of(network, "edges + offset(triangle)"), options), InputError);
  CHECK_THROWS_AS(fit_alone(model_of(with_ties({20, false, 0}, {}), "edges + triangle"), with_method(Method::exact)),
                  InputError);
}

}  // namespace ergmpi::testing
