#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/input/cells.hpp"
#include "io/input/table.hpp"

namespace ergmpi::input {

/// A table of records with a name for each column. R's row names are a column whose name is empty.
struct Sheet {
  /// Takes the names from the first row, or else calls the columns V1, V2, ... Refuses rows that have too many cells.
  Sheet(Table cells, bool header);

  /// The column of exactly that name, else one that differs in letter case.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// The column that `option` names.
  [[nodiscard]] std::size_t require(std::string_view name, std::string_view option) const;
  /// "nodes.csv, line 7, column 'age'"
  [[nodiscard]] std::string where(std::size_t row, std::size_t column) const;
  [[nodiscard]] NumberStyle style(std::size_t column) const;
  /// Why no term may read the column, whatever its cells; empty if it is sound.
  [[nodiscard]] std::string fault(std::size_t column, const NumberStyle& style) const;

  Table table;  ///< without the header
  std::vector<std::string> names;
  std::vector<bool> repeated;  ///< by column: whether another has its name
  std::size_t first_column;    ///< past the empty margin of a spreadsheet
};

/// How many columns at the left are empty in all of the first rows.
std::size_t left_margin(const Table& table);

/// Whether the first row lacks a cell for the row names, as R's write.table leaves it.
bool has_short_header(const Table& table);

}  // namespace ergmpi::input
