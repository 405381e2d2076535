#include "io/input/sheet.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "io/input/column_names.hpp"
#include "io/input/labels.hpp"

namespace ergmpi::input {
namespace {

std::vector<std::string> column_names(const Table& table, bool header) {
  std::vector<std::string> names;
  if (header && has_short_header(table)) names.emplace_back();
  for (std::size_t column = 0; column < table.fields(0); ++column) {
    const std::string_view cell = table.cell(0, column);
    names.push_back(header ? std::string(is_unnamed(cell) ? "" : cell) : fmt::format("V{}", column + 1));
  }
  return names;
}

std::vector<bool> repeated_names(const std::vector<std::string>& names) {
  Labels distinct;
  std::vector<int> uses(names.size());
  for (const std::string& name : names) ++uses[distinct.add(name)];
  std::vector<bool> repeated(names.size());
  for (std::size_t column = 0; column < names.size(); ++column)
    repeated[column] = uses[distinct.find(names[column])] > 1;
  return repeated;
}

void check_widths(const Table& table, std::size_t columns) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    // Between spaces an empty cell leaves no trace, so the cells after it would move into the wrong columns.
    if (table.width(row) <= columns && (table.separator() != ' ' || table.fields(row) == columns)) continue;
    throw InputError(
        fmt::format("{}: the row has {} cells, but the first has {}. Put text that holds a separator in quotes, write "
                    "NA for a missing value, or name the separator with --separator.",
                    table.where(row), table.width(row), columns));
  }
}

}  // namespace

std::size_t left_margin(const Table& table) {
  std::size_t margin = table.fields(0);
  for (std::size_t row = 0; row < table.sample_rows(); ++row) {
    for (std::size_t column = 0; column < margin; ++column) {
      if (!table.cell(row, column).empty()) margin = column;
    }
  }
  return margin;
}

bool has_short_header(const Table& table) {
  // Under a name such as "id" or "from", only rising numbers are row names; anything else is that column's data.
  const bool must_count = names_actors(table.cell(0, 0)) || names_ends(table.cell(0, 0), table.cell(0, 1));
  bool last_column_filled = false;
  for (std::size_t row = 1; row < table.sample_rows(); ++row) {
    if (table.fields(row) != table.fields(0) + 1) return false;
    if (must_count && parse_number(table.cell(row, 0)) <= parse_number(table.cell(row - 1, 0))) return false;
    last_column_filled = last_column_filled || table.width(row) == table.fields(row);
  }
  return last_column_filled;
}

Sheet::Sheet(Table cells, bool header)
    : table(std::move(cells)),
      names(column_names(table, header)),
      repeated(repeated_names(names)),
      first_column(left_margin(table)) {
  if (header) table.drop_first_rows(1);
  check_widths(table, names.size());
}

std::optional<std::size_t> Sheet::find(std::string_view name) const {
  if (name.empty()) return std::nullopt;
  auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    found = std::find_if(names.begin(), names.end(), [&](const std::string& other) { return same_name(name, other); });
  }
  if (found == names.end()) return std::nullopt;
  const auto column = static_cast<std::size_t>(found - names.begin());
  if (repeated[column]) throw InputError(fault(column, NumberStyle(',')));
  return column;
}

std::size_t Sheet::require(std::string_view name, std::string_view option) const {
  if (const auto column = find(name)) return *column;
  throw InputError(fmt::format("{} has no column '{}' for {}; it has {}.{}", table.source(), name, option,
                               list_names(names), suggest(name, names)));
}

std::string Sheet::where(std::size_t row, std::size_t column) const {
  return fmt::format("{}, column '{}'", table.where(row), names[column]);
}

NumberStyle Sheet::style(std::size_t column) const {
  NumberStyle style(table.separator());
  for (std::size_t row = 0; row < table.rows(); ++row) style.see(table.cell(row, column));
  return style;
}

std::string Sheet::fault(std::size_t column, const NumberStyle& style) const {
  if (repeated[column]) return fmt::format("{} has more than one column '{}'.", table.source(), names[column]);
  const std::string doubt = style.doubt();
  return doubt.empty() ? doubt : fmt::format("{}, column '{}': {}", table.source(), names[column], doubt);
}

}  // namespace ergmpi::input
