#include "engine/companions/influence/influence.hpp"

#include "engine/companions/influence/influence_table.hpp"
#include "tests/engine/dyadic/planted.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

/// Adds a covariate of normal values, and returns it.
Matrix add_normal_covariate(Network& network, const std::string& name, double sd, Random& random) {
  Matrix square = Matrix::Zero(network.shape.actors, network.shape.actors);
  Covariate covariate{name, all_dyads(network.shape), {}, {}};
  for (const auto [tail, head] : covariate.dyads) {
    square(tail, head) = covariate.values.emplace_back(sd * draw_standard_normal(random));
    if (!network.shape.directed) square(head, tail) = square(tail, head);
  }
  network.covariates.push_back(covariate);
  return square;
}

/// The coefficients are an intercept, a direct effect, two of senders and, if directed, two of receivers.
InfluenceSpec planted_influence(Shape shape, Family family, const std::vector<double>& truth) {
  Random random(Seed{7});
  Network blank = random_network(shape, 0, 1);
  const Matrix ally = add_normal_covariate(blank, "ally", 0.3, random);
  const Matrix trade = add_normal_covariate(blank, "trade", 0.3, random);
  InfluenceSpec spec{{}, family, "past", {{"z", "z"}}, {{"ally", "ally"}, {"trade", "trade"}}};
  for (int period = 0; period < 15; ++period) {
    Network network = blank;
    const Matrix direct = add_normal_covariate(network, "z", 1, random);
    Matrix pull = product((truth[2] * ally) + (truth[3] * trade), add_normal_covariate(network, "past", 0.7, random));
    pull = shape.directed ? product(pull, ((truth[4] * ally) + (truth[5] * trade)).transpose())
                          : Matrix((pull + pull.transpose()) / 2);
    plant_values(network, [&](Dyad dyad) {
      const double predictor = truth[0] + (truth[1] * direct(dyad.tail, dyad.head)) + pull(dyad.tail, dyad.head);
      return random.below(20) == 0 ? std::nan("") : draw_response(family, predictor, random);
    });
    spec.periods.push_back({std::to_string(period), network});
  }
  return spec;
}

TEST_CASE("Planted influence is recovered") {
  const bool directed = GENERATE(true, false);
  const Family family = GENERATE(Family::binomial, Family::poisson, Family::gaussian);
  CAPTURE(directed, family);
  const std::vector truth{-0.3, 0.4, 1.0, -0.5, 0.7, 0.4};
  Team team;
  Observer silent;
  const Influence found = fit_influence(team.share<InfluenceTable>(planted_influence({12, directed}, family, truth)), 3,
                                        Seed{1}, team, silent);
  REQUIRE(found.fit.diagnosis.empty());
  REQUIRE(found.fit.names.size() == (directed ? 6 : 4));
  CHECK(found.starts_at_best == found.start_logliks.size());
  CHECK(found.fit.offset[2] == directed);
  const std::vector<double> classical = standard_errors(found.fit.classical_vcov);
  const std::vector<double> robust = standard_errors(found.fit.robust_vcov);
  for (std::size_t index = 0; index < classical.size(); ++index) {
    CAPTURE(index);
    if (found.fit.offset[index]) continue;
    CHECK(std::abs(found.fit.estimate[index] - truth[index]) < 3.5 * classical[index]);
    CHECK(classical[index] < 0.2);
    CHECK(std::abs((robust[index] / classical[index]) - 1) < 0.25);  // the family is right
  }
}

TEST_CASE("The score and information of influence are its derivatives") {
  const std::vector truth{-0.3, 0.4, 1.0, -0.5, 0.7, 0.4};
  const InfluenceTable table(planted_influence({6, true}, Family::poisson, truth));
  const Vector at = 0.5 * as_vector(truth);
  const Expansion here = table.expand(at);
  for (Eigen::Index index = 0; index < at.size(); ++index) {
    const Vector step = 1e-5 * Vector::Unit(at.size(), index);
    Expansion change = table.expand(at + step);
    change.add(table.expand(at - step), -1);
    CHECK(std::abs((change.value / 2e-5) - here.gradient[index]) < 1e-5);
    CHECK(((change.gradient / 2e-5) + here.information.col(index)).norm() < 1e-5);
  }
}

}  // namespace
}  // namespace ergmpi::testing
