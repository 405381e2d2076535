#include "io/input/read_table.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "io/input/column_names.hpp"
#include "io/input/text_file.hpp"

namespace ergmpi::input {
namespace {

constexpr std::size_t most_title_rows = 10;

std::size_t first_filled(const Table& table, std::size_t row) {
  std::size_t column = 0;
  while (table.cell(row, column).empty()) ++column;
  return column;
}

bool is_familiar_header(const Table& table, std::size_t row) {
  const std::size_t first = first_filled(table, row);
  const bool empty_corner = first == 1 && first_filled(table, 0) == 0 && table.width(row) > 2;
  return empty_corner || names_actors(table.cell(row, first)) ||
         names_ends(table.cell(row, first), table.cell(row, first + 1));
}

/// The rows above a familiar header, if an empty line or their shape sets them apart from the table.
std::size_t rows_above_header(const Table& table) {
  for (std::size_t row = 0; row < std::min(table.rows(), most_title_rows); ++row) {
    if (!is_familiar_header(table, row)) continue;
    for (std::size_t above = 0; above < row; ++above) {
      const bool like_a_record = table.width(above) == table.width(row) && !table.cell(above, 1).empty();
      if (like_a_record && table.line(row) == table.line(row - 1) + 1) return 0;
    }
    return row;
  }
  return 0;
}

/// The first rows that hold one piece of text each, in a table whose next row holds more.
std::size_t rows_of_one_cell(const Table& table) {
  for (std::size_t row = 0; row < std::min(table.rows(), most_title_rows); ++row) {
    const std::size_t first = first_filled(table, row);
    if (table.width(row) > first + 1) return row;
    const bool over_row_names = first == 1 && row + 1 < table.rows() && table.width(row + 1) == 2;
    if (over_row_names || parse_number(table.cell(row, first)) || names_actors(table.cell(row, first))) break;
  }
  return 0;
}

}  // namespace

Table read_table(const std::string& path, const TextFormat& format, Columns columns, Observer& observer) {
  const std::string text = read_text(path, format.encoding);
  Table table = split_table(text, path, format.separator ? *format.separator : find_separator(text, path, columns));
  if (table.rows() == 0) throw InputError(fmt::format("{} is empty.", path));
  if (const std::size_t titles = std::max(rows_above_header(table), rows_of_one_cell(table)); titles > 0) {
    observer.note(fmt::format("{}: the table starts on line {}; what stands above it ('{:.60}') is taken as a title.",
                              path, table.line(titles), table.cell(0, first_filled(table, 0))));
    table.drop_first_rows(titles);
  }
  return table;
}

}  // namespace ergmpi::input
