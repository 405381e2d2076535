#include "engine/companions/regress/regress.hpp"

#include <map>

#include "engine/companions/glm/conclusion.hpp"
#include "tests/engine/dyadic/planted.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

Regression regression_of(std::vector<NamedNetwork> periods, const std::string& formula, Family family) {
  Team team;
  Observer silent;
  return regress(team.share<PairTable>(PairTable::Recipe{std::move(periods), formula, family}), {}, team, silent);
}

struct WrittenRow {
  std::array<std::string, 2> ends;
  std::vector<double> score;
};

/// Every observed row, one by one. Their information is added to `information`.
std::vector<WrittenRow> written_rows(const std::vector<NamedNetwork>& periods, const std::string& formula,
                                     const GlmFit& fit, Matrix& information) {
  std::vector<WrittenRow> rows;
  for (const auto& [name, network] : periods) {
    const Model model = covariate_model(network, formula);
    std::map<Dyad, double> values;
    for (std::size_t tie = 0; tie < network.ties.size(); ++tie) values[network.ties[tie]] = tie_value(network, tie);
    for (const Dyad dyad : all_dyads(network.shape)) {
      if (std::ranges::binary_search(network.missing, dyad)) continue;
      std::vector<double> x = model.statistics(std::span(&dyad, 1), fit.estimate);
      const RowFit row = fit_row(fit.family, as_vector(x).dot(as_vector(fit.estimate)), values[dyad]);
      information += row.weight * product(as_vector(x), as_vector(x).transpose());
      for (double& entry : x) entry *= row.residual;
      rows.push_back({{network.labels[dyad.tail], network.labels[dyad.head]}, x});
    }
  }
  return rows;
}

TEST_CASE("The dyadic covariance is the sum over all rows that share an actor") {
  const Shape shape = GENERATE(Shape{11, false}, Shape{9, true}, Shape{13, false, 6});
  const Family family = GENERATE(Family::binomial, Family::poisson, Family::gaussian);
  const std::string formula = GENERATE("edges + nodematch('group')", "edges + absdiff('size') + edgecov('near')");
  CAPTURE(shape.actors, family, formula);
  Random random(Seed{shape.actors});
  std::vector<NamedNetwork> periods;
  for (const std::uint64_t period : {1, 2}) {
    Network network = random_network(shape, 0, period);
    if (period == 2) {  // the actors change their places, and one is new
      std::swap(network.labels[0], network.labels[3]);
      network.labels[1] = "new";
    }
    plant_values(network,
                 [&](Dyad) { return random.below(10) == 0 ? std::nan("") : draw_response(family, -0.3, random); });
    periods.push_back({std::to_string(period), network});
  }
  const Regression found = regression_of(periods, formula, family);
  REQUIRE(found.fit.diagnosis.empty());
  CHECK(found.actors == shape.actors + 1);

  const std::size_t size = found.fit.names.size();
  Matrix information = Matrix::Zero(std::ssize(found.fit.names), std::ssize(found.fit.names));
  const std::vector<WrittenRow> rows = written_rows(periods, formula, found.fit, information);
  CHECK(found.fit.rows == static_cast<double>(rows.size()));
  Vector score = Vector::Zero(information.rows());
  Matrix products = 0 * information;
  for (const WrittenRow& row : rows) {
    score += as_vector(row.score);
    std::vector<double> linked(size);
    for (const WrittenRow& other : rows) {
      if (std::ranges::find_first_of(row.ends, other.ends) == row.ends.end()) continue;
      std::ranges::transform(linked, other.score, linked.begin(), std::plus());
    }
    products += product(as_vector(row.score), as_vector(linked).transpose());
  }
  CHECK(score.norm() < 1e-6);
  const Matrix expected = solve_symmetric(information, solve_symmetric(information, products).transpose());
  for (std::size_t k = 0; k < size * size; ++k) CHECK(std::abs(found.fit.robust_vcov[k] - expected.data()[k]) < 1e-9);
}

TEST_CASE("Dyadic intervals cover a planted effect that naive ones miss") {
  constexpr int replicates = 100;
  constexpr double slope = 0.5;
  const Network blank = random_network({60, false}, 0, 1);
  Random random(Seed{2});
  int dyadic = 0;
  int naive = 0;
  for (int replicate = 0; replicate < replicates; ++replicate) {
    std::vector<double> means(blank.shape.actors);  // an actor's own effect, and that of being in group b
    for (std::size_t actor = 0; actor < means.size(); ++actor) {
      means[actor] = draw_standard_normal(random) + (actor % 3 == 1 ? slope : 0);
    }
    Network network = blank;
    plant_values(network, [&](Dyad dyad) {
      return draw_response(Family::gaussian, means[dyad.tail] + means[dyad.head], random);
    });
    const GlmFit fit = regression_of({{"", network}}, "edges + nodefactor('group')", Family::gaussian).fit;
    dyadic += std::abs(fit.estimate[1] - slope) < 1.96 * standard_errors(fit.robust_vcov)[1] ? 1 : 0;
    naive += std::abs(fit.estimate[1] - slope) < 1.96 * standard_errors(fit.classical_vcov)[1] ? 1 : 0;
  }
  CHECK(dyadic >= 85);
  CHECK(naive <= 55);
}

TEST_CASE("A term of one actor has no dyadic error") {
  const GlmFit fit = regression_of({{"", random_network({16, false}, 0.5, 1)}},
                                   "edges + nodematch('group') + sociality", Family::binomial)
                         .fit;
  const std::vector<double> errors = standard_errors(fit.robust_vcov);
  CHECK(errors[1] > 0);
  CHECK(std::ranges::count_if(errors, [](double error) { return std::isnan(error); }) == 16);
  CHECK(std::ranges::min(standard_errors(fit.classical_vcov)) > 0);
}

TEST_CASE("Separation by one term is an infinite estimate, and by several a diagnosis") {
  Network network = random_network({18, false}, 0, 1);
  Random random(Seed{3});
  Network apart = network;
  plant_values(apart,
               [&](Dyad dyad) { return dyad.tail % 3 == dyad.head % 3 ? 0.0 : static_cast<double>(random.below(2)); });
  const GlmFit fit = regression_of({{"", apart}}, "edges + nodematch('group')", Family::binomial).fit;
  const auto ties = static_cast<double>(apart.ties.size());
  CHECK(std::abs(fit.estimate[0] - std::log(ties / (108 - ties))) < 1e-8);
  CHECK(fit.estimate[1] == -std::numeric_limits<double>::infinity());

  plant_values(network,
               [&](Dyad dyad) { return dyad.tail % 3 != dyad.head % 3 ? 0.0 : static_cast<double>(random.below(2)); });
  const auto diagnosis = [&](const char* formula) {
    return regression_of({{"", network}}, formula, Family::binomial).fit.diagnosis;
  };
  CHECK(diagnosis("edges + nodematch('group')").find("edges, nodematch.group") != std::string::npos);
  CHECK(diagnosis("edges + nodecov('size') + nodecov(~2 * size)").find("combination of nodecov.size") !=
        std::string::npos);
}

}  // namespace
}  // namespace ergmpi::testing
