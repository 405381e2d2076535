#include "engine/degeneracy/sweep.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

std::vector<MapPoint> map_of(const Shared<Model>& model, const CoefficientGrid& grid, bool exact,
                             RowEffort effort = {0.03, 2e7, {1}}) {
  Team team;
  Observer observer;
  std::vector<MapPoint> points(grid.size());
  sweep(model, {grid, exact, effort, {}}, team, observer,
        {[&](std::size_t number, const MapPoint& point) { points.at(number) = point; }, {}});
  return points;
}

void check_against_exact(Shape shape, const std::string& formula, const CoefficientGrid& grid,
                         const std::string& constraints = {}) {
  INFO(formula << " under " << constraints);
  const auto model = model_of(random_network(shape, 0.3, 2), formula, constraints);
  const std::vector<MapPoint> exact = map_of(model, grid, true);
  const std::vector<MapPoint> sampled = map_of(model, grid, false);
  for (std::size_t number = 0; number < grid.size(); ++number) {
    INFO("point " << number);
    const MapPoint::Figures& truth = exact[number].value;
    const auto& [value, error, no_mle, tie_count, bimodal, trusted] = sampled[number];
    CHECK(trusted);
    for (std::size_t k = 0; k < model->size(); ++k) {
      CHECK(value.mean[k] == Approx(truth.mean[k]).margin((5 * error.mean[k]) + 1e-3));
      CHECK(value.sd[k] == Approx(truth.sd[k]).margin((6 * error.sd[k]) + 0.02));
    }
    CHECK(value.p_empty == Approx(truth.p_empty).margin((5 * error.p_empty) + 1e-3));
    CHECK(value.p_complete == Approx(truth.p_complete).margin((5 * error.p_complete) + 1e-3));
  }
}

}  // namespace

TEST_CASE("rows cover each point of a grid once") {
  const auto model = model_of(random_network({5, false, 0}, 0, 1), "triangle + edges + gwesp(0.5)");
  std::vector<double> many(1500);
  std::iota(many.begin(), many.end(), 0);
  const CoefficientGrid grid{{0, 0, 9, 0}, {{3, {0.1, 0.2}}, {1, many}, {0, {5, 6, 7}}}};
  const GridRows rows(grid, *model, true);
  std::set<std::size_t> seen;
  std::size_t wrong = 0;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const GridRow row = rows[index];
    CHECK(row.coefficients[3] == (index < rows.end_of_decays(0) ? 0.1 : 0.2));
    for (std::size_t place = 0; place < row.tilts.size(); ++place) {
      std::vector<double> coefficients = row.coefficients;
      coefficients[1] += row.tilts[place];
      wrong += coefficients == grid.coefficients(row.point(place)) && seen.insert(row.point(place)).second ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
  CHECK(seen.size() == grid.size());
}

TEST_CASE("an exact map agrees with brute force") {
  const auto model = model_of(random_network({5, false, 0}, 0, 1), "edges + gwesp(0.5)");
  const CoefficientGrid grid{{0, 0.8, 0}, {{0, {-2, 0}}, {2, {0, 1.5}}}};
  const std::vector<MapPoint> points = map_of(model, grid, true);
  for (std::size_t number = 0; number < grid.size(); ++number) {
    const SampleSpace truth(*model, {grid.coefficients(number), {}, false});
    CHECK(points[number].value.mean[1] == Approx(truth.mean()[1]));
    CHECK(points[number].value.sd[1] == Approx(truth.sd()[1]));
    CHECK(points[number].value.p_empty == Approx(truth.probabilities().at({})));
    CHECK(points[number].tie_count[0] == points[number].value.p_empty);
  }
}

TEST_CASE("with edges alone, only the empty and the complete graph have no MLE") {
  const MapPoint point = map_of(model_of(random_network({4, false, 0}, 0, 1), "edges"), {{0}, {}}, true).front();
  CHECK(point.p_no_mle == Approx(2.0 / 64));
}

TEST_CASE("a sampled map agrees with enumeration within its errors") {
  check_against_exact({8, false, 0}, "edges + triangle", {{0, 0}, {{0, {-6, -4, 0, 3}}, {1, {-1.5, 0.5, 2, 3}}}});
  check_against_exact({5, true, 0}, "edges + mutual + ttriple", {{0, 2, 0.4}, {{0, {-4, -2.2, 0}}}});
  check_against_exact({8, false, 3}, "edges + cycle(4)", {{0, 0.9}, {{0, {-3, -1.8, 0}}}});
  check_against_exact({6, false, 0}, "nodecov('size') + kstar(2)", {{-0.7, 0.4}, {}}, "blocks('group', levels2=2)");
  check_against_exact({6, false, 0}, "edges + triangle + nodematch('group')", {{-1, 1, -HUGE_VAL}, {}});
  check_against_exact({6, false, 0}, "edges + triangle + nodematch('group')", {{-2, 1, HUGE_VAL}, {}});
}

TEST_CASE("so does one without a ladder") {
  check_against_exact({7, false, 0}, "edges + triangle", {{0, 1}, {}}, "edges");
  check_against_exact({6, false, 0}, "edges + triangle", {{0, 1}, {{0, {-2, 1}}}}, "bd(maxout=4)");
  check_against_exact({6, false, 0}, "edges + triangle", {{0.5, -HUGE_VAL}, {}});
}

TEST_CASE("two modes far apart get the equal weights that symmetry demands") {
  const auto model = model_of(random_network({20, false, 0}, 0, 1), "edges + kstar(2)");
  const MapPoint point = map_of(model, {{-0.2 * 18, 0.2}, {}}, false).front();
  CHECK(point.trusted);
  CHECK(point.bimodal);
  CHECK(point.value.mean[0] == Approx(95).margin(5 * point.mc_error.mean[0]));
}

TEST_CASE("a point is not trusted where the runs cannot agree") {
  SECTION("chains that stay in the phase where they start") {
    const auto model = model_of(random_network({40, false, 0}, 0.1, 1), "triangle", "edges");
    CHECK_FALSE(map_of(model, {{1.2}, {}}, false, {0.03, 1e6, {1}}).front().trusted);
  }
  SECTION("a ladder that ends before the weight does") {
    const auto model = model_of(random_network({110, false, 0}, 0, 1), "edges");
    const std::vector<MapPoint> points = map_of(model, {{0}, {{0, {3}}}}, false, {0.1, 1, {1}});
    CHECK_FALSE(points.front().trusted);
  }
}

TEST_CASE("two modes need weight in each, and a deep trough") {
  const std::vector<double> ties{0, 1, 2, 3, 4};
  CHECK(is_bimodal(ties, std::vector{0.9, 0.05, 0.001, 0.019, 0.03}));
  CHECK_FALSE(is_bimodal(ties, std::vector{0.9, 0.05, 0.004, 0.016, 0.03}));
  CHECK_FALSE(is_bimodal(ties, std::vector{0.9, 0.091, 0.0, 0.0, 0.009}));
}

TEST_CASE("bins of the tie count are single where they can be, and always distinct") {
  CHECK(TieScale::of(3, 500).bins == std::vector<double>{0, 1, 2, 3});
  const std::vector<double> bins = TieScale::of(600, 500).bins;
  CHECK(std::set(bins.begin(), bins.end()).size() == 500);
  CHECK(bins.back() == 600);
}

}  // namespace ergmpi::testing
