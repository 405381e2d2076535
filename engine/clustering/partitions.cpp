#include "engine/clustering/partitions.hpp"

#include <cmath>
#include <utility>

namespace ergmpi {
namespace {

using Eigen::Index;

/// Each seed is drawn in proportion to its squared distance from the nearest seed so far.
Matrix spread_seeds(const Matrix& points, Index groups, Random& random) {
  Matrix seeds(points.rows(), groups);
  Vector distance = Vector::Ones(points.cols());
  for (Index group = 0; group < groups; ++group) {
    Index chosen = 0;
    for (double left = random.uniform() * distance.sum(); chosen + 1 < points.cols(); ++chosen) {
      left -= distance[chosen];
      if (left < 0) break;
    }
    seeds.col(group) = points.col(chosen);
    const Vector to_seed = (points.colwise() - seeds.col(group)).colwise().squaredNorm();
    distance = group == 0 ? to_seed : distance.cwiseMin(to_seed);
  }
  return seeds;
}

/// Matches one row after another, each by the cheapest chain of reassignments, under prices that keep costs positive.
class Matching {
 public:
  explicit Matching(const Matrix& overlap)
      : overlap_(overlap),
        size_(overlap.rows()),
        row_price_(Vector::Zero(size_)),
        column_price_(Vector::Zero(size_ + 1)),
        row_of_(size_ + 1, unmatched) {
    for (Index row = 0; row < size_; ++row) add(row);
  }

  [[nodiscard]] std::vector<std::size_t> columns() const {
    std::vector<std::size_t> column_of(size_);
    for (Index column = 0; column < size_; ++column) column_of[row_of_[column]] = column;
    return column_of;
  }

 private:
  static constexpr Index unmatched = -1;

  void add(Index new_row) {
    Index column = size_;  // a spare, which holds the new row until it has a column
    row_of_[column] = new_row;
    slack_ = Vector::Constant(size_ + 1, HUGE_VAL);
    reached_from_.assign(size_, size_);
    reached_.assign(size_ + 1, false);
    while (row_of_[column] != unmatched) column = reach_next(column);
    for (; column != size_; column = reached_from_[column]) row_of_[column] = row_of_[reached_from_[column]];
  }

  Index reach_next(Index from) {
    reached_[from] = true;
    const Index row = row_of_[from];
    Index next = size_;
    for (Index column = 0; column < size_; ++column) {
      if (reached_[column]) continue;
      const double cost = -overlap_(row, column) - row_price_[row] - column_price_[column];
      if (cost < slack_[column]) {
        slack_[column] = cost;
        reached_from_[column] = from;
      }
      if (slack_[column] < slack_[next]) next = column;
    }
    const double least = slack_[next];
    for (Index column = 0; column <= size_; ++column) {
      if (reached_[column]) row_price_[row_of_[column]] += least;
      (reached_[column] ? column_price_ : slack_)[column] -= least;
    }
    return next;
  }

  const Matrix& overlap_;
  Index size_;
  Vector row_price_;
  Vector column_price_;
  Indices row_of_;
  Vector slack_;
  Indices reached_from_;
  std::vector<bool> reached_;
};

}  // namespace

std::vector<std::vector<std::uint32_t>> members_of_groups(const Partition& partition, std::size_t groups) {
  std::vector<std::vector<std::uint32_t>> members(groups);
  for (std::uint32_t item = 0; item < partition.size(); ++item) members[partition[item]].push_back(item);
  return members;
}

std::vector<std::uint32_t> random_order(std::size_t items, Random& random) {
  return random_partition(items, items, random);
}

Partition random_partition(std::size_t items, std::size_t groups, Random& random) {
  Partition partition(items);
  for (std::size_t item = 0; item < items; ++item) {
    partition[item] = static_cast<std::uint32_t>(item % groups);
    std::swap(partition[item], partition[random.below(item + 1)]);
  }
  return partition;
}

Partition k_means(const Matrix& points, std::size_t groups, Random& random) {
  constexpr int rounds = 3;  // more would lead most seeds to the same partition
  Matrix centres = spread_seeds(points, static_cast<Index>(groups), random);
  Partition partition(points.cols());
  for (int round = 0; round < rounds; ++round) {
    Matrix sums = Matrix::Zero(centres.rows(), centres.cols());
    Vector sizes = Vector::Zero(centres.cols());
    for (Index item = 0; item < points.cols(); ++item) {
      Index nearest = 0;
      (centres.colwise() - points.col(item)).colwise().squaredNorm().minCoeff(&nearest);
      partition[item] = static_cast<std::uint32_t>(nearest);
      sums.col(nearest) += points.col(item);
      ++sizes[nearest];
    }
    for (Index group = 0; group < centres.cols(); ++group) {
      if (sizes[group] > 0) centres.col(group) = sums.col(group) / sizes[group];
    }
  }
  return partition;
}

std::vector<std::size_t> match_labels(const Matrix& overlap) { return Matching(overlap).columns(); }

}  // namespace ergmpi
