#pragma once

#include <cstddef>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/model/row_set.hpp"

namespace ergmpi {

/// The free, observed dyads of a network of counts, grouped by their dyad weights:
/// `model.from_observed<CountDesign>()`.
class CountDesign {
 public:
  struct Tally {
    double value;
    double dyads;
  };

  explicit CountDesign(const Model& model);

  [[nodiscard]] std::uint32_t size() const { return rows_.size(); }
  [[nodiscard]] RowView row(std::uint32_t group) const { return rows_[group]; }
  /// The values seen in a group, of which there may be none.
  [[nodiscard]] std::span<const Tally> seen(std::uint32_t group) const {
    return std::span(tallies_).subspan(begin_[group], begin_[group + 1] - begin_[group]);
  }

 private:
  RowSet rows_;
  std::vector<Tally> tallies_;
  std::vector<std::size_t> begin_;
};

}  // namespace ergmpi
