#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/model/row_set.hpp"

namespace ergmpi {

/// The dyad-independent terms, folded: each dyad is of a kind, found from the classes of its ends, and each kind has
/// one row of change statistics. Where the model's classes are too many to tabulate they are binned, and a kind's row
/// is only a guide for proposals.
class DyadTable {
 public:
  struct Cell {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t kind;
    double dyads;
  };

  explicit DyadTable(const Model& model);

  [[nodiscard]] bool exact() const { return exact_; }
  [[nodiscard]] const DyadClasses& classes() const { return classes_; }
  /// Those that may hold a free dyad.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  /// How many dyads of those cells are of each kind.
  [[nodiscard]] const std::vector<double>& dyads_of_kinds() const { return dyads_of_kinds_; }
  [[nodiscard]] std::size_t kind_count() const { return dyads_of_kinds_.size(); }
  /// Padded with zeros to one length, so that a loop over a row is never mispredicted.
  [[nodiscard]] RowView row(std::uint32_t kind) const { return {rows_.data() + (kind * width_), width_}; }
  [[nodiscard]] std::uint32_t kind_of(Dyad dyad) const {
    return kinds_[(classes_.class_of(dyad.tail) * class_count_) + classes_.class_of(dyad.head)];
  }

 private:
  bool exact_;
  DyadClasses classes_;
  std::uint32_t class_count_;
  std::vector<std::uint32_t> kinds_;
  std::vector<Cell> cells_;
  SparseRow rows_;
  std::size_t width_ = 0;
  std::vector<double> dyads_of_kinds_;
};

}  // namespace ergmpi
