#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include "engine/support/random.hpp"

// The random choices of the sampler's inner loop, made as cheap as they can be while staying exact.

namespace ergmpi {

/// Spends one random word on several choices, whose counts must multiply to far less than 2^64.
class Digits {
 public:
  explicit Digits(std::uint64_t word) : fraction_(word) {}
  explicit Digits(Random& random) : Digits(random()) {}

  std::uint32_t below(std::uint64_t count) {
    const __uint128_t product = static_cast<__uint128_t>(fraction_) * count;
    fraction_ = static_cast<std::uint64_t>(product);
    return static_cast<std::uint32_t>(product >> 64);
  }
  std::uint32_t word() { return below(std::uint64_t{1} << 32); }

 private:
  std::uint64_t fraction_;
};

/// Metropolis-Hastings: true with probability min(1, exp(log_ratio) * hastings).
inline bool accept(double log_ratio, double hastings, Random& random) {
  // A double's bits are its logarithm, short by at most 0.06, so the real one is seldom needed.
  const double bar = random.uniform() / hastings;
  const double rough_log = static_cast<double>(std::bit_cast<std::int64_t>(bar) - std::bit_cast<std::int64_t>(1.0)) *
                           (0x1p-52 * std::numbers::ln2);
  if (log_ratio < rough_log) return false;
  return log_ratio > rough_log + 0.06 || log_ratio > std::log(bar);
}

/// Walker's alias method: an index in proportion to its weight, in constant time.
class AliasTable {
 public:
  AliasTable() = default;
  explicit AliasTable(std::span<const double> weights);

  [[nodiscard]] bool empty() const { return columns_.empty(); }
  std::uint32_t draw(Random& random) const {
    Digits digits(random);
    const std::uint32_t index = digits.below(columns_.size());
    const Column column = columns_[index];
    // A mask, since a branch here could not be predicted.
    const std::uint32_t keep = -static_cast<std::uint32_t>(digits.word() < column.threshold);
    return (index & keep) | (column.alias & ~keep);
  }

 private:
  struct Column {
    std::uint32_t threshold;
    std::uint32_t alias;
  };
  std::vector<Column> columns_;
};

}  // namespace ergmpi
