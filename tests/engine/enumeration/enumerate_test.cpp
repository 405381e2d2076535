#include "engine/enumeration/enumerate.hpp"

#include <cmath>
#include <numeric>

#include "engine/enumeration/hull.hpp"
#include "engine/enumeration/symmetry.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

Attainable enumerate_alone(const Shared<Model>& model, const std::vector<double>& coefficients) {
  Team team;
  Observer observer;
  return enumerate(model, model->from_structure<EnumerationPlan>(), coefficients, team, observer);
}

void check_against_brute_force(Shape shape, const std::string& formula, const std::string& constraints = {}) {
  INFO(formula << " under " << constraints);
  const auto model = model_of(random_network(shape, 0.4, 2), formula, constraints);
  std::vector<double> coefficients(model->size());
  for (std::size_t k = 0; k < coefficients.size(); ++k) coefficients[k] = 0.3 * std::cos(static_cast<double>(k)) + 0.31;
  const SampleSpace truth(*model, {coefficients, {}, false});
  const Attainable table = enumerate_alone(model, coefficients);
  CHECK(as_vector(table.counts).sum() == static_cast<double>(truth.probabilities().size()));

  const Vector masses = as_vector(table.log_masses(model->weights(coefficients))).array().exp();
  CHECK(std::log(masses.sum()) == Approx(truth.log_normaliser()).margin(1e-9));
  for (std::size_t k = 0; k < model->size(); ++k) {
    double sum = 0;
    for (std::size_t row = 0; row < table.size(); ++row) sum += as_span(masses)[row] * table.row(row)[k];
    CHECK(sum / masses.sum() == Approx(truth.mean()[k]).margin(1e-9));
  }
}

std::size_t class_count(const std::string& formula) {
  const auto model = model_of(random_network({9, false, 0}, 0, 1), formula);
  return interchangeable_actors(*model, FreeDyads::of(*model).value_or(FreeDyads{})).size();
}

}  // namespace

TEST_CASE("enumeration agrees with brute force") {
  constexpr Shape five{5, false, 0};
  constexpr Shape six{6, false, 0};
  check_against_brute_force(five, "edges + triangle + gwesp(0.5)");
  check_against_brute_force(five, "edges + nodematch('group') + kstar(2)");
  check_against_brute_force(five, "nodecov('size') + edgecov('near') + isolates");
  check_against_brute_force({4, true, 0}, "edges + mutual + ttriple");
  check_against_brute_force({4, true, 0}, "mutual + ctriple", "odegrees + bd(maxin=3)");
  check_against_brute_force({7, false, 3}, "edges + b1star(2) + cycle(4)");
  check_against_brute_force(six, "triangle + triangle('group')", "edges");
  check_against_brute_force(six, "triangle", "degrees");
  check_against_brute_force(six, "edges + triangle", "blocks('group', levels2=1)");
}

TEST_CASE("actors are interchangeable only if no term tells them apart") {
  CHECK(class_count("edges + gwesp(0.5, TRUE)") == 1);
  CHECK(class_count("edges + nodematch('group')") == 3);
  CHECK(class_count("edges + triangle('group')") == 3);
  CHECK(class_count("edges + absdiff('size')") == 9);
}

TEST_CASE("the graphs on eight actors are counted through few of them") {
  const auto model = model_of(random_network({8, false, 0}, 0, 1), "edges + triangle");
  CHECK(model->from_structure<EnumerationPlan>().visits < 2e5);
  CHECK_FALSE(has_tiny_sample_space(*model));
  const Attainable table = enumerate_alone(model, {0, 0});
  double triangle_free = 0;
  for (std::size_t row = 0; row < table.size(); ++row) triangle_free += table.row(row)[1] == 0 ? table.counts[row] : 0;
  CHECK(as_vector(table.counts).sum() == 0x1p28);
  CHECK(triangle_free == 4682270);  // OEIS A213434
}

TEST_CASE("constraints can make a sample space tiny") {
  Network network = random_network({10, false, 0}, 0, 1);
  network.ties = {{0, 1}, {2, 3}, {4, 5}};
  const auto model = model_of(network, "nodecov('size') + kstar(2)", "edges");
  CHECK(has_tiny_sample_space(*model));
  CHECK(as_vector(enumerate_alone(model, {0, 0}).counts).sum() == 45 * 44 * 43 / 6.0);
}

TEST_CASE("the boundary of a lattice cube is found, in whatever flat it lies") {
  Matrix points(64, 5);
  std::vector<std::uint8_t> expected;
  for (int index = 0; index < 64; ++index) {
    const int x = index % 4;
    const int y = index / 4 % 4;
    const int z = index / 16;
    points.row(index) << 7, x + y, 1e9 * y, x + (2 * y), z - x;
    expected.push_back(x % 3 == 0 || y % 3 == 0 || z % 3 == 0 ? 1 : 0);
  }
  CHECK(Hull(points).boundary(1e9) == expected);
  CHECK(Hull(points).boundary(10).empty());

  Hull hull(points);
  CHECK_FALSE(hull.outward_direction(points.row(21)));
  const Vector outward = hull.outward_direction(points.row(23)).value_or(Vector::Zero(5));
  const Vector reach = product(points, outward);
  CHECK(reach[23] == Approx(reach.maxCoeff()));
  CHECK(reach[21] < reach[23]);
}

}  // namespace ergmpi::testing
