#include "io/input/grid.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/support/error.hpp"

namespace ergmpi::input {

Grid::Grid(const Table& table, const MatrixLayout& layout, bool bipartite)
    : table_(&table), layout_(&layout), style_(table.separator()), place_(layout.columns), stored_(layout.columns) {
  for (std::size_t row = layout.first_row; row < table.rows(); ++row) {
    if (table.width(row) <= layout.first_column + layout.columns) continue;
    throw InputError(fmt::format("{}: the row has more cells than the matrix has columns.", table.where(row)));
  }
  Labels rows;
  for (const std::string_view label : layout.row_labels) rows.add(label);
  const auto is_row = [&](std::string_view label) { return rows.has(label); };
  // Two modes that are both numbered from 1 share their labels, but not their actors.
  square_ = !bipartite || (layout.rows == layout.columns && rows.size() > 0 && !style_.number(rows[0]) &&
                           std::all_of(layout.column_labels.begin(), layout.column_labels.end(), is_row));
  const bool by_label = square_ && rows.size() > 0 && !layout.column_labels.empty();
  for (std::size_t column = 0; column < layout.columns; ++column) {
    place_[column] = by_label ? rows.find(layout.column_labels[column]) : column;
    stored_[place_[column]] = column;
  }
  for_each_filled([&](std::size_t i, std::size_t j) { style_.see(text(i, j)); });
  if (const std::string doubt = style_.doubt(); !doubt.empty()) throw InputError(table.source() + ": " + doubt);
}

double Grid::value(std::size_t i, std::size_t j) const {
  const std::string_view cell = text(i, j);
  if (cell.empty() || cell == "0") return 0;
  const std::optional<double> number = style_.number(cell);
  if (on_diagonal(i, j) && (!number || std::isnan(*number))) return 0;
  if (!number) throw InputError(fmt::format("{}: '{:.60}' is not a finite number.", where(i, j), cell));
  return *number;
}

std::string Grid::where(std::size_t i, std::size_t j) const {
  const auto name = [](const std::vector<std::string_view>& labels, std::size_t at) {
    return labels.empty() ? std::to_string(at + 1) : fmt::format("'{}'", labels[at]);
  };
  return fmt::format("{} (row {}, column {})", table_->where(layout_->first_row + i), name(layout_->row_labels, i),
                     name(layout_->column_labels, stored_[j]));
}

}  // namespace ergmpi::input
