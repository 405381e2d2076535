#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

/// Each item's group.
using Partition = std::vector<std::uint32_t>;

/// The items of each group, in rising order.
std::vector<std::vector<std::uint32_t>> members_of_groups(const Partition& partition, std::size_t groups);

/// The numbers below `items`, shuffled.
std::vector<std::uint32_t> random_order(std::size_t items, Random& random);

/// Groups of equal size, as near as can be, so none is empty unless there are too few items.
Partition random_partition(std::size_t items, std::size_t groups, Random& random);

/// A few rounds of k-means on the columns of `points`, from k-means++ seeds. Meant as a start: it need not converge.
Partition k_means(const Matrix& points, std::size_t groups, Random& random);

/// For each row of a square table, the column that it is matched with, so that the matched cells have the largest
/// sum. This aligns the labels of two clusterings. The Hungarian method, in cubic time.
std::vector<std::size_t> match_labels(const Matrix& overlap);

}  // namespace ergmpi
