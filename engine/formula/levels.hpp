#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/formula/attributes.hpp"

namespace ergmpi {

/// The places of the levels that a `levels` argument chooses: by index, by TRUE and FALSE, by name, by value in I(), by
/// LARGEST and SMALLEST if there are `sizes`, or by an expression of `.` after a ~. NULL chooses all.
std::vector<std::size_t> choose_levels(const Expression& choice, const std::vector<std::string>& levels,
                                       const std::vector<std::size_t>& sizes = {});

inline Factor keep_levels(const Factor& factor, const Expression& choice) {
  return factor.keeping(choose_levels(choice, factor.levels, factor.sizes()));
}

/// The places of the `count` largest or smallest levels, in rising order. The earlier of two equal ones is smaller.
std::vector<std::size_t> extreme_levels(const std::vector<std::size_t>& sizes, double count, bool largest);

/// Numbers if all the levels are numbers, else text.
Value levels_as_value(const std::vector<std::string>& levels);

/// The cells of a mixing matrix that a `levels2` argument chooses.
class Mixing {
 public:
  /// One chosen cell, or a named group of them.
  struct Group {
    std::size_t row;
    std::size_t column;
    std::string name;  ///< empty for a single cell
  };

  /// Cells are numbered down the columns; only those on and above the diagonal if `symmetric`.
  Mixing(Factor rows, Factor columns, bool symmetric, const Expression& choice);

  [[nodiscard]] const Factor& rows() const { return rows_; }
  [[nodiscard]] const Factor& columns() const { return columns_; }
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  /// The cells that are in no group.
  [[nodiscard]] std::vector<Group> left_out() const;

  /// The place in `groups()` of the cell with the tail's row and the head's column, or `Factor::none`.
  [[nodiscard]] std::uint32_t group_of(Dyad dyad) const {
    const std::uint32_t row = rows_.codes[dyad.tail];
    const std::uint32_t column = columns_.codes[dyad.head];
    return row == Factor::none || column == Factor::none ? Factor::none : cells_[place(row, column)];
  }

 private:
  [[nodiscard]] std::size_t place(std::size_t row, std::size_t column) const {
    return (column * rows_.levels.size()) + row;
  }
  [[nodiscard]] std::vector<Group> all_cells() const;
  void assign(const Group& cell, std::size_t group);
  void add(const Group& cell);
  void choose_by_matrix(const Value& matrix);
  void group_by_names(const Value& names);

  Factor rows_;
  Factor columns_;
  bool symmetric_;
  std::vector<std::uint32_t> cells_;
  std::vector<Group> groups_;
};

}  // namespace ergmpi
