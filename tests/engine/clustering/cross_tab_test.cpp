#include "engine/clustering/cross_tab.hpp"

#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

TEST_CASE("A cross-tabulation sorts its levels, and puts missing values last") {
  const std::vector<std::string> values{"10", "", "9", "10"};
  const CrossTab table = cross_tabulate("grade", values, std::vector<std::uint32_t>{0, 1, 1, 1}, 2);
  CHECK(table.levels == std::vector<std::string>{"9", "10", "NA"});
  CHECK(table.counts == std::vector<std::uint64_t>{0, 1, 1, 1, 0, 1});
}

TEST_CASE("The adjusted Rand index") {
  CHECK(adjusted_rand_index({"", {"a", "b"}, {0, 3, 2, 0}}) == 1);
  CHECK(adjusted_rand_index({"", {"a"}, {5}}) == 1);
  // Of 15 pairs, 2 are together in both, 6 in the levels and 3 in the groups.
  CHECK(adjusted_rand_index({"", {"a", "b"}, {2, 1, 0, 0, 1, 2}}) == Approx((2 - 1.2) / (4.5 - 1.2)));
}

}  // namespace
}  // namespace ergmpi::testing
