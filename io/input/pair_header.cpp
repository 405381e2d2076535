#include "io/input/pair_header.hpp"

#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "io/input/column_names.hpp"
#include "io/input/sheet.hpp"

namespace ergmpi::input {
namespace {

/// The first two cells of the first row.
struct Opening {
  std::size_t column;
  std::string_view first;
  std::string_view second;
};

bool ends_recur(const Table& table, const Opening& opening) {
  for (std::size_t row = 1; row < table.rows(); ++row) {
    const std::string_view a = table.cell(row, opening.column);
    const std::string_view b = table.cell(row, opening.column + 1);
    if (a == opening.first && b == opening.second) continue;  // files joined end to end repeat their header
    if (a == opening.first || a == opening.second || b == opening.first || b == opening.second) return true;
  }
  return false;
}

/// Whether some column has a word in the first row and numbers under it.
bool has_word_over_numbers(const Table& table) {
  for (std::size_t column = 0; column < table.width(0); ++column) {
    const std::string_view top = table.cell(0, column);
    bool found = table.rows() > 1 && !is_missing(top) && !parse_number(top);
    for (std::size_t row = 1; found && row < table.sample_rows(); ++row) {
      found = parse_number(table.cell(row, column)).has_value();
    }
    if (found) return true;
  }
  return false;
}

/// pandas calls unnamed columns 0 and 1.
bool has_numbers_over_words(const Table& table, const Opening& opening) {
  return opening.first == "0" && opening.second == "1" && table.rows() > 1 &&
         !parse_number(table.cell(1, opening.column)) && !parse_number(table.cell(1, opening.column + 1));
}

/// Whether two labels differ only in the digits at their ends, as V1 and V17 do.
bool same_series(std::string_view a, std::string_view b) {
  const auto series = [](std::string_view label) { return label.substr(0, label.find_last_not_of("0123456789") + 1); };
  return series(a) != a && series(b) != b && series(a) == series(b);
}

}  // namespace

bool has_pair_header(const Table& table, const Directory& directory, Observer& observer) {
  const std::size_t margin = left_margin(table);
  const Opening opening{margin, table.cell(0, margin), table.cell(0, margin + 1)};
  if (is_unnamed(opening.first) || names_tail_and_head(opening.first, opening.second)) return true;
  const bool familiar = names_ends(opening.first, opening.second);
  if (familiar && has_word_over_numbers(table)) return true;
  const bool actors = directory.closed()
                          ? directory.actors().has(opening.first) || directory.actors().has(opening.second)
                          : ends_recur(table, opening);
  if (actors) {
    if (familiar) {
      observer.warn(
          fmt::format("{}: '{}' and '{}' are actors, so the row is read as a pair. If it is a header, give "
                      "--header yes.",
                      table.where(0), opening.first, opening.second));
    }
    return false;
  }
  const bool like_next = table.rows() > 1 && same_series(opening.first, table.cell(1, margin));
  if ((familiar && !like_next) || has_word_over_numbers(table) || has_numbers_over_words(table, opening)) return true;
  if (parse_number(opening.first) || parse_number(opening.second) || (like_next && !familiar)) return false;
  if (directory.closed()) {
    observer.note(fmt::format("{}: '{}' and '{}' are not in {}, so the row is read as a header.", table.where(0),
                              opening.first, opening.second, directory.source()));
    return true;
  }
  throw InputError(fmt::format(
      "{}: '{}' and '{}' may be a tie or the names of the columns. Say which with --header no or --header yes.",
      table.where(0), opening.first, opening.second));
}

}  // namespace ergmpi::input
