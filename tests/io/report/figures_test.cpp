#include <numeric>

#include "engine/support/quantile.hpp"
#include "engine/support/random.hpp"
#include "io/report/attainable_figure.hpp"
#include "io/report/grid_slice.hpp"
#include "io/report/sample_shapes.hpp"
#include "tests/support/catch.hpp"

using namespace ergmpi;

TEST_CASE("quantiles interpolate as in R") {
  const std::vector<double> sorted{1, 2, 4, 8};
  CHECK(quantile_of(sorted, 0.25) == 1.75);
  CHECK(quantile_of(sorted, 1) == 8);
}

TEST_CASE("a density encloses an area of 1, and autocorrelations are those of the process") {
  Random random(Seed{1});
  std::vector<double> series{0};
  while (series.size() < 20'000) series.push_back((0.6 * series.back()) + random.uniform() - 0.5);
  const std::vector<double> found = autocorrelations(series, 4, 2);
  CHECK(found[1] == Approx(0.6).margin(0.02));
  CHECK(found[2] == Approx(0.36).margin(0.02));

  for (const auto& values : {series, std::vector<double>{3, 3, 4, 7}}) {
    const std::vector<plot::Point> outline = density_outline(values);
    double area = 0;
    for (std::size_t at = 1; at < outline.size(); ++at) {
      area += (outline[at].x - outline[at - 1].x) * (outline[at].y + outline[at - 1].y) / 2;
    }
    CHECK(area == Approx(1).margin(0.01));
  }
}

TEST_CASE("a hull has only the corners") {
  std::vector<double> corners;
  for (const auto [x, y] : convex_hull({{1, 1}, {0, 0}, {2, 0}, {1, 0}, {2, 2}, {0, 3}}))
    corners.insert(corners.end(), {x, y});
  CHECK(corners == std::vector<double>{0, 0, 2, 0, 2, 2, 0, 3});
}

TEST_CASE("a slice takes the longest axes in rising order, and the middle of the others") {
  const GridHeading heading{{"a", "b", "c"}, {{0, 0, 0}, {{0, {3, 1, 2}}, {1, {10, 20}}, {2, {100, 200, 300}}}}};
  std::vector<double> sums;
  for (std::size_t point = 0; point < heading.grid.size(); ++point) {
    const std::vector<double> coefficients = heading.grid.coefficients(point);
    sums.push_back(std::accumulate(coefficients.begin(), coefficients.end(), 0.0));
  }
  CHECK(GridSlice(heading, 2).pick(sums) == std::vector<double>{121, 122, 123, 221, 222, 223, 321, 322, 323});
  CHECK(GridSlice(heading, 1).pick(sums) == std::vector<double>{221, 222, 223});
}
