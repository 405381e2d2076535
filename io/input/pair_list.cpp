#include "io/input/pair_list.hpp"

#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "io/input/column_names.hpp"
#include "io/input/pair_header.hpp"

namespace ergmpi::input {
namespace {

Sheet pair_sheet(Table table, std::optional<bool> header, const Directory& directory, Observer& observer) {
  if (table.fields(0) < left_margin(table) + 2) {
    throw InputError(
        fmt::format("{}: a list of pairs needs two columns, but '{:.60}' is all of this row. If the "
                    "separator is unusual, name it with --separator.",
                    table.where(0), table.cell(0, left_margin(table))));
  }
  const bool named = header ? *header : has_pair_header(table, directory, observer);
  const std::string_view title = table.adjoining_title();
  if (!named && title.find_first_of(" \t,;") != std::string_view::npos && !title.starts_with('#')) {
    throw InputError(
        fmt::format("{}: '{:.60}' may be a title, or a pair with another separator than the rest. Put an "
                    "empty line under a title.",
                    table.source(), title));
  }
  return {std::move(table), named};
}

/// Whether the first two columns hold the ends, although columns further on have names such as "from" and "to".
/// Those may be the dates of a tie.
bool ends_come_first(const Sheet& sheet, std::size_t first, std::size_t further, const Directory& directory) {
  const Table& table = sheet.table;
  if (table.rows() == 0 || names_ends(sheet.names[first], sheet.names[first + 1])) return true;
  if (directory.closed()) {
    return directory.actors().has(table.cell(0, first)) && directory.actors().has(table.cell(0, first + 1));
  }
  throw InputError(fmt::format(
      "{}: the ends may be the columns '{}' and '{}', or '{}' and '{}'. Put the ends first, "
      "and name them 'source' and 'target'.",
      table.source(), sheet.names[first], sheet.names[first + 1], sheet.names[further], sheet.names[further + 1]));
}

/// The first two columns after any row names, unless names such as "from" and "to" plainly say otherwise.
std::array<std::size_t, 2> find_ends(const Sheet& sheet, const Directory& directory, Observer& observer) {
  const std::vector<std::string>& names = sheet.names;
  const bool row_names = names[sheet.first_column].empty() && names.size() > sheet.first_column + 2;
  const std::size_t first = sheet.first_column + (row_names ? 1 : 0);
  for (std::size_t left = first; left + 1 < names.size(); ++left) {
    std::array ends{left, left + 1};
    if (names_tail_and_head(names[left + 1], names[left])) std::swap(ends[0], ends[1]);
    if (!names_tail_and_head(names[ends[0]], names[ends[1]])) continue;
    if (left > first + 1 && ends_come_first(sheet, first, left, directory)) break;
    if (ends[0] != first) {
      observer.note(fmt::format("{}: pairs run from column '{}' to column '{}'.", sheet.table.source(), names[ends[0]],
                                names[ends[1]]));
    }
    return ends;
  }
  return {first, first + 1};
}

}  // namespace

PairList::PairList(Table table, std::optional<bool> header, const Directory& directory, Observer& observer)
    : sheet_(pair_sheet(std::move(table), header, directory, observer)), ends_(find_ends(sheet_, directory, observer)) {
  const std::string& tail = sheet_.names[ends_[0]];
  const std::string& head = sheet_.names[ends_[1]];
  const bool header_can_recur = names_tail_and_head(tail, head);
  rows_.reserve(sheet_.table.rows());
  for (std::uint32_t row = 0; row < sheet_.table.rows(); ++row) {
    if (header_can_recur && sheet_.table.cell(row, ends_[0]) == tail && sheet_.table.cell(row, ends_[1]) == head) {
      observer.note(fmt::format("{}: the header is repeated, and set aside.", sheet_.table.where(row)));
    } else {
      rows_.push_back(row);
    }
  }
}

std::vector<std::size_t> PairList::other_columns() const {
  std::vector<std::size_t> columns;
  for (std::size_t column = sheet_.first_column; column < sheet_.names.size(); ++column) {
    if (column != ends_[0] && column != ends_[1] && !sheet_.names[column].empty()) columns.push_back(column);
  }
  return columns;
}

std::size_t PairList::require(std::string_view name, std::string_view option) const {
  const std::size_t column = sheet_.require(name, option);
  if (column != ends_[0] && column != ends_[1]) return column;
  throw InputError(
      fmt::format("{}: the first two columns are the ends, so '{}' cannot also serve {}. Move it behind "
                  "them.",
                  sheet_.table.source(), name, option));
}

Relation PairList::relation(Directory& directory) const {
  const Table& table = sheet_.table;
  Relation relation;
  relation.source = table.source();
  relation.pairs.reserve(rows_.size());
  for (const std::uint32_t row : rows_) {
    if (const std::size_t ahead = row + std::size_t{8}; ahead < table.rows()) {
      for (const std::size_t end : ends_) directory.actors().prefetch(table.cell(ahead, end));
    }
    relation.pairs.push_back({directory.actor(table.cell(row, ends_[0]), table, row),
                              directory.actor(table.cell(row, ends_[1]), table, row), table.line(row)});
  }
  return relation;
}

PairValues PairList::values(std::size_t column) const {
  const NumberStyle style = sheet_.style(column);
  PairValues values{sheet_.names[column], {}, sheet_.fault(column, style)};
  if (!values.fault.empty()) return values;
  for (const std::uint32_t row : rows_) {
    const std::string_view cell = sheet_.table.cell(row, column);
    const std::optional<double> number = style.number(cell);
    if (!number) {
      return {values.name,
              {},
              fmt::format("{}: '{:.60}' (for '{}' and '{}') is not a finite number.", sheet_.where(row, column), cell,
                          sheet_.table.cell(row, ends_[0]), sheet_.table.cell(row, ends_[1]))};
    }
    values.numbers.push_back(*number);
  }
  return values;
}

std::vector<Label> PairList::levels(std::size_t column, Labels& known) const {
  std::vector<Label> levels;
  levels.reserve(rows_.size());
  const NumberStyle style = sheet_.style(column);
  for (const std::uint32_t row : rows_) levels.push_back(level_of(sheet_, row, column, style, known));
  return levels;
}

Label level_of(const Sheet& sheet, std::size_t row, std::size_t column, const NumberStyle& style, Labels& known) {
  const std::string_view cell = sheet.table.cell(row, column);
  if (cell.empty()) throw InputError(fmt::format("{}: the row belongs to no network.", sheet.where(row, column)));
  return cell.find(',') == std::string_view::npos ? known.add(cell) : known.add(style.standard(cell));
}

}  // namespace ergmpi::input
