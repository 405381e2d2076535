#include "engine/clustering/partitions.hpp"

#include <algorithm>
#include <numeric>

#include "engine/clustering/optima.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

TEST_CASE("Labels are matched as well as by any permutation") {
  Random random(Seed{1});
  for (int trial = 0; trial < 60; ++trial) {
    const int size = 1 + (trial % 6);
    Matrix overlap(size, size);
    for (int cell = 0; cell < size * size; ++cell) overlap(cell) = static_cast<double>(random.below(8));
    const auto total = [&](const std::vector<std::size_t>& columns) {
      double sum = 0;
      for (int row = 0; row < size; ++row) sum += overlap(row, static_cast<Eigen::Index>(columns[row]));
      return sum;
    };
    std::vector<std::size_t> columns(size);
    std::iota(columns.begin(), columns.end(), 0);
    double best = total(columns);
    while (std::next_permutation(columns.begin(), columns.end())) best = std::max(best, total(columns));
    const std::vector<std::size_t> matched = match_labels(overlap);
    CHECK(std::is_permutation(matched.begin(), matched.end(), columns.begin()));
    CHECK(total(matched) == best);
  }
}

TEST_CASE("k-means finds far-apart clusters, and survives points that all coincide") {
  Random random(Seed{2});
  Matrix points(1, 30);
  for (int item = 0; item < 30; ++item) points(item) = (1000 * (item % 3)) + random.uniform();
  const Partition groups = k_means(points, 3, random);
  for (int item = 0; item < 30; ++item) CHECK(groups[item] == groups[item % 3]);
  CHECK(std::count(groups.begin(), groups.end(), groups[0]) == 10);
  CHECK(k_means(Matrix::Zero(2, 5), 3, random) == Partition(5, 0));
}

TEST_CASE("A random partition leaves no group empty") {
  Random random(Seed{3});
  const Partition groups = random_partition(5, 5, random);
  CHECK(std::is_permutation(groups.begin(), groups.end(), Partition{0, 1, 2, 3, 4}.begin()));
}

TEST_CASE("Starts are counted by optimum, the highest first") {
  const std::vector<Optimum> optima = count_optima(std::vector{-7.0, -3.0004, -3.0, -3.01, -7.0, -3.0001});
  REQUIRE(optima.size() == 3);
  CHECK(optima[0].loglik == -3.0);
  CHECK(std::vector{optima[0].starts, optima[1].starts, optima[2].starts} == std::vector<std::uint64_t>{3, 1, 2});
}

}  // namespace
}  // namespace ergmpi::testing
