#include "engine/prediction/prediction.hpp"

#include <algorithm>
#include <cmath>

#include "engine/support/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/sample_space.hpp"

using namespace ergmpi;
using namespace ergmpi::testing;

namespace {

PredictionOptions at(const Model& model, std::vector<double> coefficients, std::size_t draws = 0) {
  PredictionOptions options;
  options.simulation.coefficients = std::move(coefficients);
  options.simulation.draws = draws;
  options.dyads = all_dyads(model.shape());
  std::ranges::sort(options.dyads);
  return options;
}

Prediction predict_alone(const Shared<Model>& model, const PredictionOptions& options) {
  Team team;
  Observer observer;
  return predict(model, options, team, observer);
}

/// The probability of each dyad given the rest, and its probability outright.
std::pair<double, double> enumerated(const SampleSpace& space, std::vector<Dyad> without, Dyad dyad) {
  std::erase(without, dyad);
  std::vector<Dyad> with = without;
  with.insert(std::ranges::upper_bound(with, dyad), dyad);
  const auto mass = [&](const auto& ties) {
    return space.probabilities().contains(ties) ? space.probabilities().at(ties) : 0;
  };
  double outright = 0;
  for (const auto& [ties, probability] : space.probabilities())
    outright += std::ranges::count(ties, dyad) > 0 ? probability : 0;
  return {mass(with) / (mass(with) + mass(without)), outright};
}

}  // namespace

TEST_CASE("probabilities agree with enumeration") {
  Network network = random_network({5}, 0, 1);
  network.ties = {{0, 1}, {0, 2}, {1, 2}, {2, 3}};
  const char* const constraints = GENERATE("", "~bd(maxout=3)", "~blocks('group', levels2=1)");
  const Shared<Model> model = model_of(network, "edges + triangle + nodecov('size')", constraints);
  PredictionOptions options = at(*model, {-0.5, 0.7, 0.2}, 4000);
  if (GENERATE(false, true)) options.simulation.taper = {{3, 2, 0}, {0.1, 0.2, 0}};
  const SampleSpace space(*model, {options.simulation.coefficients, options.simulation.taper});
  const TieProbabilities ties = predict_alone(model, options).ties;
  for (std::size_t place = 0; place < ties.dyads.size(); ++place) {
    const auto [conditional, outright] = enumerated(space, network.ties, ties.dyads[place]);
    CHECK(ties.conditional[place] == Approx(conditional).margin(1e-12));
    CHECK(ties.simulated[place] == Approx(outright).margin(0.035));
  }
}

TEST_CASE("effects are mean slopes, and errors follow numerical derivatives") {
  const Shared<Model> model = model_of(random_network({30}, 0.12, 2), "edges + nodematch('group') + gwesp(0.5)");
  PredictionOptions options = at(*model, {-2.5, 0.6, 0.4, 0.5});
  const std::vector<double> direction{0.3, -0.2, 0.1, 0.4};  // a covariance of rank 1 picks out the slope along it
  PredictionOptions moved = options;
  for (std::size_t row = 0; row < 4; ++row) {
    moved.simulation.coefficients[row] += 1e-6 * direction[row];
    for (const double other : direction) options.covariance.push_back(direction[row] * other);
  }
  const Prediction here = predict_alone(model, options);
  const Prediction there = predict_alone(model, moved);
  double slope = 0;
  for (std::size_t place = 0; place < options.dyads.size(); ++place) {
    const double p = here.ties.conditional[place];
    slope += p * (1 - p) / static_cast<double>(options.dyads.size());
    REQUIRE(here.ties.std_error[place] == Approx(std::abs(there.ties.conditional[place] - p) / 1e-6).margin(1e-6));
  }
  for (std::size_t index = 0; index < 3; ++index) {
    const double effect = here.effects.estimate[index];
    CHECK(effect == Approx(options.simulation.coefficients[index] * slope));
    CHECK(here.effects.std_error[index] ==
          Approx(std::abs(there.effects.estimate[index] - effect) / 1e-6).margin(1e-6));
  }
  CHECK(std::isnan(here.effects.estimate[3]));
  CHECK(std::isnan(there.effects.std_error[0]));
}

TEST_CASE("a sample of dyads gives the effects of the census") {
  const Shape shape = GENERATE(Shape{150}, Shape{120, true}, Shape{150, false, 40});
  const Shared<Model> model = model_of(random_network(shape, 0.02, 3),
                                       shape.bipartite() ? "edges + b1star(2)" : "edges + gwesp(0.3, fixed=TRUE)");
  PredictionOptions options = at(*model, {-5, 1});
  options.dyads.clear();
  const MarginalEffects census = predict_alone(model, options).effects;
  options.most_census_blocks = 0;
  const MarginalEffects sample = predict_alone(model, options).effects;
  CHECK(census.mc_error[1] == 0);
  CHECK(sample.mc_error[1] < 0.005 * sample.estimate[1]);
  CHECK(sample.estimate[1] == Approx(census.estimate[1]).margin(4 * sample.mc_error[1]));
}

TEST_CASE("an infinite coefficient decides the ties that it touches, and no others") {
  const double infinity = std::numeric_limits<double>::infinity();
  const double unknown = std::nan("");
  const Shared<Model> model = model_of(random_network({6}, 0, 1), "edges + nodematch('group')");
  PredictionOptions options = at(*model, {0, -infinity}, 1);
  options.covariance = {0.16, unknown, unknown, unknown};
  options.stated = {{"within", {1, 1}}, {"between", {1, 0}}};
  const auto [ties, draws, effects, stated] = predict_alone(model, options);
  for (std::size_t place = 0; place < ties.dyads.size(); ++place) {
    const bool within = ties.dyads[place].tail % 3 == ties.dyads[place].head % 3;
    CHECK(ties.conditional[place] == (within ? 0 : 0.5));
    CHECK(ties.std_error[place] == Approx(within ? 0 : 0.1));
  }
  CHECK(ties.simulated == ties.conditional);
  CHECK(effects.std_error[0] == Approx(0.4 * 0.25 * 12 / 15));
  CHECK(std::isnan(effects.estimate[1]));
  CHECK(stated[0].log_odds == -infinity);
  CHECK(stated[0].upper == 0);
  CHECK(stated[1].upper == Approx(1 / (1 + std::exp(-1.959964 * 0.4))));
}

TEST_CASE("an unobserved dyad is imputed given the rest") {
  Network network = random_network({5}, 0, 1);
  network.ties = {{0, 2}, {1, 2}};
  network.missing = {{0, 1}};
  const Shared<Model> model = model_of(network, "edges + triangle");
  const TieProbabilities ties = predict_alone(model, at(*model, {-2, 2}, 2000)).ties;
  CHECK(std::isnan(ties.observed[0]));
  CHECK(ties.imputed[0] == Approx(0.5).margin(0.04));
  CHECK(ties.imputed[1] == 1);
}

TEST_CASE("with a fixed number of ties there are only simulated probabilities") {
  Network network = random_network({5}, 0, 1);
  network.ties = {{0, 1}, {2, 3}};
  const Shared<Model> model = model_of(network, "kstar(2)", "~edges");
  const TieProbabilities ties = predict_alone(model, at(*model, {0.3}, 2000)).ties;
  CHECK(std::isnan(ties.conditional[0]));
  CHECK(ties.simulated[0] == Approx(0.2).margin(0.04));
  CHECK_THROWS_AS(predict_alone(model, at(*model, {0.3})), InputError);
}
