#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/terms/term.hpp"

namespace ergmpi {

using RowView = std::span<const SparseEntry>;

inline double dot(RowView row, std::span<const double> weights) {
  double sum = 0;
  for (const SparseEntry& entry : row) sum += entry.value * weights[entry.index];
  return sum;
}

/// Distinct rows of change statistics, numbered in the order in which they were first seen.
class RowSet {
 public:
  /// The row's number; a new row gets the next.
  std::uint32_t intern(RowView row);
  /// Adds the row without looking for its like.
  void append(RowView row);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(begin_.size() - 1); }
  [[nodiscard]] std::size_t entry_count() const { return entries_.size(); }
  [[nodiscard]] RowView operator[](std::uint32_t number) const {
    return {entries_.data() + begin_[number], begin_[number + 1] - begin_[number]};
  }

  void serialize(auto& archive) { archive(entries_, begin_); }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  std::uint32_t& slot_for(RowView row);

  std::vector<SparseEntry> entries_;
  std::vector<std::size_t> begin_{0};
  std::vector<std::uint32_t> slots_;  ///< open addressing, rebuilt when half full
};

}  // namespace ergmpi
