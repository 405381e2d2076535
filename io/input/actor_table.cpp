#include "io/input/actor_table.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"
#include "io/input/column_names.hpp"
#include "io/input/pair_list.hpp"

namespace ergmpi::input {
namespace {

Labels distinct_cells(const Table& table, std::size_t column) {
  Labels cells;
  for (std::size_t row = 0; row < table.rows(); ++row) cells.add(table.cell(row, column));
  return cells;
}

/// How many of the labels the column holds.
std::size_t count_matches(const Table& table, std::size_t column, const Labels& labels) {
  Labels matched;
  for (std::size_t row = 0; row < table.rows() && matched.size() < labels.size(); ++row) {
    if (labels.has(table.cell(row, column))) matched.add(table.cell(row, column));
  }
  return matched.size();
}

/// R's row names may be the labels, or a mere count in front of them.
bool labels_follow_row_names(const Sheet& sheet, const Labels& labels_in_ties) {
  const std::size_t first = sheet.first_column;
  const std::size_t in_row_names = count_matches(sheet.table, first, labels_in_ties);
  const std::size_t in_next = count_matches(sheet.table, first + 1, labels_in_ties);
  if (in_row_names != in_next) return in_next > in_row_names;
  if (names_actors(sheet.names[first + 1])) return true;
  const Labels row_names = distinct_cells(sheet.table, first);
  const Labels next = distinct_cells(sheet.table, first + 1);
  if (in_next == 0 || next.size() < row_names.size() || next.texts() == row_names.texts()) return false;
  throw InputError(
      fmt::format("{}: the labels may be the row names or the column '{}'. Remove the row names, or "
                  "name their column.",
                  sheet.table.source(), sheet.names[first + 1]));
}

/// The first column apart from row names and networks; or one such as "id", if only that has the labels of the ties.
std::size_t find_label_column(const Sheet& sheet, std::string_view level_name, const Labels& labels_in_ties,
                              Observer& observer) {
  const std::size_t last = sheet.names.size() - 1;
  std::size_t first = sheet.first_column;
  if (first < last && sheet.names[first].empty() && labels_follow_row_names(sheet, labels_in_ties)) ++first;
  if (first < last && sheet.find(level_name) == first) ++first;
  const auto has_all = [&](std::size_t column) {
    return count_matches(sheet.table, column, labels_in_ties) == labels_in_ties.size();
  };
  if (has_all(first)) return first;
  for (std::size_t column = first + 1; column <= last; ++column) {
    if (sheet.repeated[column] || !names_actors(sheet.names[column]) || !has_all(column)) continue;
    observer.note(fmt::format("{}: the labels are the column '{}'.", sheet.table.source(), sheet.names[column]));
    return column;
  }
  return first;
}

/// A file without its header would silently lose its first actor.
void check_header(const Sheet& sheet, std::size_t label_column, const Labels& labels_in_ties) {
  const std::string& name = sheet.names[label_column];
  if (name.empty() || names_actors(name)) return;
  bool is_data = parse_number(name) || labels_in_ties.has(name);
  for (std::size_t row = 0; row < sheet.table.sample_rows(); ++row) {
    for (std::size_t column = 0; column < sheet.table.fields(row) && column < sheet.names.size(); ++column) {
      is_data = is_data || (!sheet.names[column].empty() && sheet.table.cell(row, column) == sheet.names[column] &&
                            !parse_number(sheet.names[column]));
    }
  }
  if (!is_data) return;
  throw InputError(
      fmt::format("{} begins with the actor '{}', but it needs a header. Add a row of column names, "
                  "with 'id' first.",
                  sheet.table.source(), name));
}

/// An actor who lacks ties is no error, so a spreadsheet's closing row would pass for one.
void refuse_footer(const Sheet& sheet, std::size_t label_column) {
  const Table& table = sheet.table;
  const std::size_t last = table.rows() - 1;
  const bool set_apart = last > 0 && table.line(last) > table.line(last - 1) + 1 && table.width(last) < table.width(0);
  if (!set_apart && !is_one_of(table.cell(last, label_column), "total totals total: sum")) return;
  throw InputError(
      fmt::format("{}: '{:.60}' looks like a total or a footnote. Delete the row or, if it is an actor, "
                  "move it up.",
                  table.where(last), table.cell(last, label_column)));
}

}  // namespace

ActorTable::ActorTable(Table table, std::string_view level_name, bool bipartite, const Labels& labels_in_ties,
                       Directory& directory, Observer& observer)
    : sheet_(std::move(table), true), label_column_(find_label_column(sheet_, level_name, labels_in_ties, observer)) {
  const Table& cells = sheet_.table;
  const auto level_column = sheet_.find(level_name);
  if (cells.rows() == 0) throw InputError(fmt::format("{} lists no actors under its header.", cells.source()));
  if (!level_column) check_actor_count(cells.rows(), cells.source());

  check_header(sheet_, label_column_, labels_in_ties);
  refuse_footer(sheet_, label_column_);
  require_memory(static_cast<double>(cells.rows() * sheet_.names.size() * 2 * sizeof(std::string)), cells.source());
  for (std::size_t column = 0; column < sheet_.names.size(); ++column) styles_.push_back(sheet_.style(column));
  for (std::uint32_t row = 0; row < cells.rows(); ++row) {
    members_.push_back({.label = directory.actor(cells.cell(row, label_column_), cells, row), .row = row});
    if (level_column) levels_.push_back(level_of(sheet_, row, *level_column, styles_[*level_column], directory.levels));
  }
  if (const auto mode_column = bipartite ? sheet_.find("mode") : std::nullopt) read_modes(*mode_column, observer);
  if (!level_column) directory.order = members_;
  directory.close(cells.source());
}

void ActorTable::read_modes(std::size_t column, Observer& observer) {
  const NumberStyle& style = styles_[column];
  Labels modes;
  for (Member& member : members_) {
    const std::string mode = style.standard(sheet_.table.cell(member.row, column));
    if (mode.empty()) throw InputError(fmt::format("{}: the mode is missing.", sheet_.where(member.row, column)));
    member.mode = modes.add(mode) == 0 ? 0 : 1;
  }
  if (modes.size() != 2) {
    throw InputError(fmt::format("{}: the column '{}' must have two values, but it has {}.", sheet_.table.source(),
                                 sheet_.names[column], list_names(modes.texts())));
  }
  // Numbers and logicals have an order of their own; of two words, the first in the file is the first mode.
  const bool swapped = style.number(modes[1]) && style.number(modes[1]) < style.number(modes[0]);
  for (Member& member : members_) member.mode = (member.mode == 1) != swapped ? 1 : 0;
  if (!style.number(modes[0]))
    observer.note(fmt::format("The first mode is '{}', the second '{}'.", modes[0], modes[1]));
  has_modes_ = true;
}

std::vector<Attribute> ActorTable::attributes(std::span<const Member> members) const {
  std::vector<Attribute> attributes;
  for (std::size_t column = 0; column < sheet_.names.size(); ++column) {
    if (column == label_column_ || sheet_.names[column].empty()) continue;
    Attribute attribute{sheet_.names[column], {}, sheet_.table.source(), {}, sheet_.fault(column, styles_[column])};
    attribute.cells.reserve(members.size());
    for (const Member& member : members) {
      attribute.cells.push_back(styles_[column].standard(sheet_.table.cell(member.row, column)));
      attribute.lines.push_back(sheet_.table.line(member.row));
    }
    attributes.push_back(std::move(attribute));
  }
  return attributes;
}

}  // namespace ergmpi::input
