#include <numbers>
#include <numeric>

#include "engine/estimation/newton.hpp"
#include "engine/gergm/gergm.hpp"
#include "tests/engine/estimation/fits.hpp"
#include "tests/engine/valued/counts.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

Fit fit_counts(Shape shape, const std::string& reference, const std::vector<double>& values,
               const std::string& formula) {
  return fit_alone(model_of(valued_network(shape, reference, values), formula), with_method(Method::automatic));
}

/// Of a directed GERGM with an intercept, a scale and reciprocity, whose normaliser is a series.
double gergm_loglik(const std::vector<double>& values, Shape shape, const Vector& at) {
  const double theta = at[0];
  std::map<Dyad, double> shares;
  double sum = 0;
  for (std::size_t k = 0; const Dyad dyad : all_dyads(shape)) {
    const double u = (values[k++] - at[1]) / at[2];
    shares[dyad] = 0.5 + (std::atan(u) / std::numbers::pi);
    sum -= std::log(std::numbers::pi * at[2] * (1 + (u * u)));
  }
  double normaliser = 0;
  for (int k = 0; k < 60; ++k) normaliser += std::pow(theta, k) / std::tgamma(k + 1) / ((k + 1) * (k + 1));
  for (const auto& [dyad, share] : shares)
    sum += ((theta * share * shares.at(dyad.reversed())) - std::log(normaliser)) / 2;
  return sum;
}

}  // namespace

TEST_CASE("Independent counts have the closed form's estimate, error and likelihood") {
  const double size = GENERATE(1.0, 1000.0);
  const std::vector<double> values{0, 3 * size, size, 0, 6 * size, 2 * size};
  const double mean = 2 * size;
  const Fit poisson = fit_counts({4, false}, "Poisson", values, "sum");
  CHECK(poisson.method == Method::exact);
  CHECK(poisson.estimate[0] == Approx(std::log(mean)).epsilon(1e-8));
  CHECK(poisson.std_error[0] == Approx(1 / std::sqrt(6 * mean)).epsilon(1e-6));
  double loglik = 0;
  for (const double value : values) loglik += (value * std::log(mean)) - mean - log_factorial(value);
  CHECK(poisson.loglik == Approx(loglik).epsilon(1e-8));

  const Fit geometric = fit_counts({4, false}, "Geometric", values, "sum");
  CHECK(geometric.estimate[0] == Approx(-std::log1p(1 / mean)).epsilon(1e-7));
  CHECK(geometric.std_error[0] == Approx(1 / std::sqrt(6 * mean * (1 + mean))).epsilon(1e-6));
  CHECK(fit_counts({4, false}, "Binomial(" + std::to_string(8 * size) + ")", values, "sum").estimate[0] ==
        Approx(-std::log(3)));
}

TEST_CASE("Zeros among counts in the thousands have an exact fit") {
  const Fit fit = fit_counts({4, false}, "Poisson", {0, 2950, 0, 0, 3050, 0}, "sum + nonzero");
  CHECK(fit.estimate[0] == Approx(std::log(3000)));
  CHECK(fit.estimate[1] == Approx(std::log(0.5) - 3000));
}

TEST_CASE("Fixed and unobserved dyads are left out of an exact fit of counts") {
  Network network = valued_network({4, false}, "Poisson", {9, 2, 4, 0, 3, 0});
  network.missing = {{1, 2}};
  const auto model = model_of(network, "sum", "~blocks('group', levels2=2)");  // fixes 0-1 and 1-3
  const Fit fit = fit_alone(model);
  CHECK(fit.dyads == 3);
  CHECK(fit.estimate[0] == Approx(std::log(2)));
}

TEST_CASE("A statistic of counts at its extreme has an infinite coefficient") {
  const Fit full = fit_counts({3, false}, "Geometric", {1, 4, 4}, "sum + nonzero + atleast(9)");
  CHECK(full.outcome == Outcome::converged);
  CHECK(full.estimate[1] == INFINITY);
  CHECK(full.estimate[2] == -INFINITY);
  const auto rest = CountSpace(*model_of(valued_network({2, false}, "DiscUnif(1,8)", {}), "sum"), 8, any_dyad);
  CHECK(rest.at({full.estimate[0]}).mean[0] == Approx(3));
}

TEST_CASE("An MCMLE of counts has the estimate and the likelihood that enumeration gives") {
  const std::vector<double> values{2, 0, 1, 1, 0, 2};
  const auto model = model_of(valued_network({3, true}, "Binomial(2)", values), "sum + mutual");
  FitOptions options = with_method(Method::automatic);
  options.loglik_precision = 0.02;
  const Fit fit = fit_alone(model, options);
  REQUIRE(fit.outcome == Outcome::converged);
  const auto exact = CountSpace(*model, 2, any_dyad).at(fit.estimate);
  for (std::size_t k = 0; k < 2; ++k) CHECK(exact.mean[k] == Approx(fit.observed[k]).margin(0.12 * exact.sd[k]));
  const double log_weight =
      std::inner_product(fit.estimate.begin(), fit.estimate.end(), fit.observed.begin(), std::log(4));
  CHECK(fit.loglik == Approx(log_weight - exact.log_total).margin(0.08));
}

TEST_CASE("A fit that leads to an infinite normaliser is diagnosed") {
  const std::vector<double> bursts{0, 0, 9, 0, 1, 0, 0, 14, 0, 0, 1, 0};
  for (const auto& [reference, formula] :
       {std::pair("Poisson", "sum + sum(2)"), {"Poisson", "sum + CMP"}, {"Geometric", "nonzero"}}) {
    const Fit fit = fit_counts({4, true}, reference, bursts, formula);
    CHECK(fit.outcome == Outcome::degenerate);
    CHECK_THAT(fit.diagnosis, ContainsSubstring("normaliser is infinite"));
  }
  CHECK(fit_counts({4, false}, "Poisson", {2, 3, 2, 4, 3, 1}, "sum + sum(2)").estimate[1] < 0);
  const Fit reciprocal =
      fit_counts({4, true}, "Poisson", {2, 1, 0, 2, 1, 3, 1, 2, 1, 1, 2, 1}, "sum + mutual('product')");
  CHECK_THAT(reciprocal.diagnosis, ContainsSubstring("normaliser is infinite"));
}

TEST_CASE("A GERGM has the estimate, the joint errors and the likelihood of the closed form") {
  const Shape shape{12, true};
  std::vector<double> values;
  Random random(Seed{3});
  for (const Dyad dyad : all_dyads(shape)) {
    const double shared = Random(Seed{std::min(dyad.tail, dyad.head)}.then(std::max(dyad.tail, dyad.head))).uniform();
    values.push_back(5 + (2 * std::tan(3 * ((0.35 * shared) + (0.65 * random.uniform()) - 0.5))));
  }
  const Network network = valued_network(shape, "", values);
  Team team;
  Observer observer;
  const Marginal marginal(network, "edges", {}, observer);
  const auto model = model_of(with_shares(network, marginal.at(marginal.start()).shares), "mutual");
  const Fit fit = fit_gergm(model, marginal, with_method(Method::automatic), team, observer).fit;
  REQUIRE(fit.outcome == Outcome::converged);
  CHECK(fit.names == std::vector<std::string>{"mutual", "edges", "scale"});

  const auto expand = [&](const Vector& at) {
    constexpr double h = 1e-3;
    const auto moved = [&](Eigen::Index a, double by, Eigen::Index b, double and_by) {
      Vector there = at;
      there[a] += by;
      there[b] += and_by;
      return gergm_loglik(values, shape, there);
    };
    Expansion expansion(3);
    expansion.value = moved(0, 0, 0, 0);
    for (Eigen::Index a = 0; a < 3; ++a) {
      expansion.gradient[a] = (moved(a, h, a, 0) - moved(a, -h, a, 0)) / (2 * h);
      for (Eigen::Index b = 0; b < 3; ++b) {
        expansion.information(a, b) =
            (moved(a, h, b, -h) + moved(a, -h, b, h) - moved(a, h, b, h) - moved(a, -h, b, -h)) / (4 * h * h);
      }
    }
    return expansion;
  };
  const Maximum exact = maximise(expand, as_vector(fit.estimate));
  const Matrix covariance = invert_symmetric(exact.expansion.information);
  for (Eigen::Index k = 0; k < 3; ++k) {
    CHECK(fit.estimate[k] == Approx(exact.at[k]).margin(4 * fit.mc_error[k]));
    CHECK(fit.std_error[k] == Approx(std::sqrt(covariance(k, k))).epsilon(0.12));
  }
  CHECK(fit.covariance[1] == Approx(covariance(0, 1)).epsilon(0.25));
  CHECK(fit.loglik == Approx(exact.expansion.value).margin(4 * fit.loglik_mc_error));
}

}  // namespace ergmpi::testing
