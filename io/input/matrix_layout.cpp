#include "io/input/matrix_layout.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "io/input/cells.hpp"
#include "io/input/column_names.hpp"
#include "io/input/sheet.hpp"

namespace ergmpi::input {
namespace {

using Cells = std::vector<std::string_view>;

Cells top_row(const Table& table, std::size_t first_column) {
  Cells cells;
  const std::size_t width = table.width(0);
  for (std::size_t column = first_column; column < width; ++column) cells.push_back(table.cell(0, column));
  return cells;
}

Cells left_column(const Table& table, std::size_t first_row) {
  Cells cells;
  for (std::size_t row = first_row; row < table.rows(); ++row) cells.push_back(table.cell(row, 0));
  return cells;
}

std::size_t greatest_width(const Table& table) {
  std::size_t width = 0;
  for (std::size_t row = 0; row < table.rows(); ++row) width = std::max(width, table.width(row));
  return width;
}

bool has_word(const Cells& cells) {
  const NumberStyle either_decimal_mark(';');
  return std::any_of(cells.begin(), cells.end(), [&](auto cell) { return !either_decimal_mark.number(cell); });
}

/// Whether numbers could be labels: all there, all different, and not just 0 and 1.
bool could_be_labels(const Cells& numbers) {
  Labels distinct;
  for (const std::string_view number : numbers) distinct.add(number);
  return distinct.size() == numbers.size() && !distinct.has("") &&
         std::any_of(numbers.begin(), numbers.end(), [](auto number) { return number != "0" && number != "1"; });
}

/// Whether the cells are `prefix` followed by `first`, `first` + 1, ...
bool counts_up(const Cells& cells, std::string_view prefix, std::size_t first) {
  return std::all_of(cells.begin(), cells.end(),
                     [&](auto cell) { return cell == fmt::format("{}{}", prefix, first++); });
}

std::size_t members_in_mode(const Directory& directory, int mode) {
  return static_cast<std::size_t>(std::count_if(directory.order.begin(), directory.order.end(),
                                                [&](const Member& member) { return member.mode == mode; }));
}

bool has_matrix_header(const Table& table, bool bipartite, const Directory& directory) {
  const Cells top = top_row(table, 1);
  if (has_word(top)) return true;
  if (table.rows() == members_in_mode(directory, 0) || !could_be_labels(top)) return false;
  const bool row_to_spare = !bipartite && table.rows() == greatest_width(table) + 1;
  if (row_to_spare || has_short_header(table)) return true;
  if (!parse_number(table.cell(0, 0))) return bipartite || table.rows() == table.width(0);
  if (counts_up(top, "", 1) || counts_up(top, "", 2)) {
    throw InputError(fmt::format(
        "{}: these numbers may be labels or a row of the matrix. Say which with --header yes or --header no.",
        table.where(0)));
  }
  return false;
}

bool has_row_labels(const Table& table, bool header, bool bipartite) {
  if (has_word(left_column(table, 1)) || (header && table.cell(0, 0).empty())) return true;
  if (bipartite) return header && could_be_labels(left_column(table, 1));
  return greatest_width(table) == table.rows() + (header ? 0 : 1);
}

/// R writes V1, V2, ... over a matrix that has no names, and 1, 2, ... beside it.
bool has_placeholders(const MatrixLayout& layout, const Directory& directory) {
  const auto placeholders = [&](const std::string& prefix) {
    return counts_up(layout.column_labels, prefix, 1) && !directory.actors().has(prefix + "1");
  };
  return counts_up(layout.row_labels, "", 1) && (placeholders("V") || placeholders("X")) &&
         (directory.closed() || !layout.row_labels.empty());
}

}  // namespace

MatrixLayout find_matrix_layout(const Table& table, std::optional<bool> header, bool bipartite,
                                const Directory& directory) {
  MatrixLayout layout;
  const bool labels_above = header ? *header : has_matrix_header(table, bipartite, directory);
  const bool labels_beside = has_row_labels(table, labels_above, bipartite);
  layout.first_row = labels_above ? 1 : 0;
  layout.first_column = labels_beside ? 1 : 0;
  layout.rows = table.rows() - layout.first_row;
  layout.columns = greatest_width(table) - layout.first_column;
  if (labels_beside) layout.row_labels = left_column(table, layout.first_row);
  if (labels_above) {
    const bool no_corner = !labels_beside || has_short_header(table);
    layout.column_labels = top_row(table, no_corner ? 0 : 1);
    layout.columns = layout.column_labels.size();
  }
  if (labels_above && has_placeholders(layout, directory)) layout.row_labels = layout.column_labels = {};
  return layout;
}

bool is_matrix(const Table& table, const Directory& directory) {
  const auto is_actor = [&](std::string_view cell) { return directory.actors().has(cell); };
  const Cells top = top_row(table, 1);
  const std::string_view corner = table.cell(0, 0);
  const auto actors_on_top = static_cast<std::size_t>(std::count_if(top.begin(), top.end(), is_actor));
  if (!is_actor(corner) && actors_on_top >= 2) return true;
  const std::size_t width = greatest_width(table);
  if (width <= 3) return width == table.rows() && !is_actor(corner) && !has_word(top_row(table, 0));
  if (names_tail_and_head(corner, table.cell(0, 1)) || names_tail_and_head(table.cell(0, 1), table.cell(0, 2))) {
    return false;
  }
  const auto near = [](std::size_t found, std::size_t wanted) { return found == wanted || found == wanted + 1; };
  return near(table.rows(), width) || near(width, table.rows()) ||
         (near(table.rows(), members_in_mode(directory, 0)) && near(width, members_in_mode(directory, 1)));
}

}  // namespace ergmpi::input
