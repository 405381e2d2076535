#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/input/cells.hpp"
#include "io/input/matrix_layout.hpp"

namespace ergmpi::input {

/// The numbers of a matrix whose labels have been checked. If its rows and columns are the same actors, it is square,
/// and columns are counted in the order of the rows.
class Grid {
 public:
  Grid(const Table& table, const MatrixLayout& layout, bool bipartite);

  [[nodiscard]] bool square() const { return square_; }
  [[nodiscard]] bool on_diagonal(std::size_t i, std::size_t j) const { return square_ && i == j; }
  [[nodiscard]] std::size_t stored_column(std::size_t j) const { return stored_[j]; }
  [[nodiscard]] std::string_view text(std::size_t i, std::size_t j) const {
    return table_->cell(layout_->first_row + i, layout_->first_column + stored_[j]);
  }
  /// 0 for an empty cell, and for anything but a number on the diagonal.
  [[nodiscard]] double value(std::size_t i, std::size_t j) const;
  [[nodiscard]] std::string where(std::size_t i, std::size_t j) const;

  /// Costs no more than the file is long, however many cells are left empty.
  void for_each_filled(auto visit) const {
    for (std::size_t i = 0; i < layout_->rows; ++i) {
      const std::size_t row = layout_->first_row + i;
      const std::size_t width = table_->width(row);
      for (std::size_t column = layout_->first_column; column < width; ++column) {
        if (!table_->cell(row, column).empty()) visit(i, place_[column - layout_->first_column]);
      }
    }
  }

 private:
  const Table* table_;
  const MatrixLayout* layout_;
  NumberStyle style_;
  bool square_ = false;
  std::vector<std::size_t> place_;   ///< of each column of the file
  std::vector<std::size_t> stored_;  ///< the inverse
};

}  // namespace ergmpi::input
