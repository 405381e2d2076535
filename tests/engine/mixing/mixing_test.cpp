#include <cmath>

#include "engine/companions/mixing/mixing_models.hpp"
#include "engine/support/error.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

std::vector<MixingModel> models_of(std::vector<double> counts, bool symmetric = false) {
  MixingTable table{"", {}, std::move(counts), symmetric};
  while (table.size() * table.size() < table.counts.size()) table.levels.push_back(std::to_string(table.size()));
  Observer silent;
  return fit_mixing_models(table, silent);
}

/// The exact means of a model with these factors on the diagonal.
std::vector<double> planted_counts(const std::vector<double>& factors, bool symmetric) {
  std::vector<double> counts;
  for (std::size_t row = 1; row <= factors.size(); ++row) {
    for (std::size_t column = 1; column <= factors.size(); ++column) {
      const auto independent = static_cast<double>(row * (symmetric ? column : column + 3));
      counts.push_back(independent * (row == column ? factors[row - 1] : 1 + static_cast<int>(symmetric)));
    }
  }
  return counts;
}

TEST_CASE("Planted homophily is recovered") {
  const bool symmetric = GENERATE(false, true);
  CHECK(models_of(planted_counts({1, 1, 1, 1}, symmetric), symmetric)[0].deviance == Approx(0).margin(1e-9));

  const auto uniform = models_of(planted_counts({5, 5, 5, 5}, symmetric), symmetric);
  CHECK(uniform[0].p < 1e-6);
  CHECK(uniform[1].deviance == Approx(0).margin(1e-9));
  CHECK(uniform[1].estimate[0] == Approx(std::log(5)));
  CHECK(uniform[1].df == (symmetric ? 5 : 8));

  const std::vector<double> factors{9, 1, 3, 20};
  const auto differential = models_of(planted_counts(factors, symmetric), symmetric);
  CHECK(differential[2].p_over_previous < 0.001);
  CHECK(differential[2].df == (symmetric ? 2 : 5));
  for (std::size_t level = 0; level < factors.size(); ++level) {
    CHECK(differential[2].estimate[level] == Approx(std::log(factors[level])).margin(1e-7));
  }
}

TEST_CASE("Two levels give half the log odds ratio, and cannot tell their own effects") {
  const auto models = models_of({30, 10, 5, 20});
  CHECK(models[1].estimate[0] == Approx(std::log(12) / 2));
  CHECK(models[1].std_error[0] == Approx(std::sqrt((1.0 / 30) + (1.0 / 10) + (1.0 / 5) + (1.0 / 20)) / 2));
  CHECK(models[2].df == 0);
  CHECK(std::isnan(models[2].estimate[0]));
  CHECK(models[1].aic == Approx(models[3].aic));
}

TEST_CASE("Empty cells give infinite effects and leave the rest sound") {
  const double scale = GENERATE(1, 1e7);
  std::vector<double> counts = planted_counts({0, 2, 3, 4}, false);
  for (double& count : counts) count *= scale;
  const MixingModel model = models_of(counts)[2];
  CHECK(model.estimate[0] == -HUGE_VAL);
  CHECK(model.estimate[3] == Approx(std::log(4)));
  CHECK(model.deviance == Approx(0).margin(1e-6));

  const auto segregated = models_of({7 * scale, 0, 0, 0, 3 * scale, 0, 0, 0, 5});
  CHECK(segregated[1].estimate[0] == HUGE_VAL);
  CHECK(segregated[1].fitted[8] == Approx(5));
}

TEST_CASE("A level without ties changes nothing") {
  const auto with = models_of({30, 0, 10, 0, 0, 0, 5, 0, 20});
  const auto without = models_of({30, 10, 5, 20});
  CHECK(with[0].deviance == Approx(without[0].deviance));
  CHECK(with[0].df == 1);
  CHECK_THROWS_AS(models_of({0, 0, 0, 0}), InputError);
}

TEST_CASE("Any sparse table has models whose deviances fall") {
  Random random(Seed{3});
  for (int table = 0; table < 200; ++table) {
    const std::size_t size = 2 + random.below(4);
    std::vector<double> counts(size * size);
    for (double& count : counts) count = static_cast<double>(random.below(2) * random.below(6));
    ++counts[1];
    const auto models = models_of(counts);
    for (std::size_t at = 1; at < models.size(); ++at) {
      REQUIRE(models[at].deviance <= models[at - 1].deviance + 1e-6);
      REQUIRE(models[at].df <= models[at - 1].df);
    }
  }
}

TEST_CASE("A network's table holds each tie once") {
  const Shape shape = GENERATE(Shape{12, true}, Shape{12, false}, Shape{12, false, 5});
  const Network network = random_network(shape, 0.4, 1);
  const MixingTable table = tabulate_mixing(network, "group");
  const auto within = std::ranges::count_if(network.ties, [](Dyad tie) { return tie.tail % 3 == tie.head % 3; });
  CHECK(table.ties() == static_cast<double>(network.ties.size()));
  CHECK(table.ties_within() == static_cast<double>(within));
  CHECK(tabulate_mixing(network, "~group == 'a'").size() == 2);
  CHECK(MixingTable{"", {"a", "b"}, {1, 2, 2, 1}, true}.assortativity() == 0);
}

}  // namespace
}  // namespace ergmpi::testing
