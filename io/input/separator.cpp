#include "io/input/separator.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <string>

#include "engine/support/error.hpp"
#include "io/input/column_names.hpp"
#include "io/input/table.hpp"

namespace ergmpi::input {
namespace {

/// How many of the first lines hold each candidate outside quotes.
struct SeparatorCensus {
  int lines = 0;
  int tabs = 0;
  int semicolons = 0;
  int commas = 0;
  int other_than_decimal_commas = 0;
  int bars = 0;
  int spaces = 0;
  bool first_line_splits = false;
  bool title = false;  ///< whether the first line is one word with an empty line under it
};

/// Removes a row from `text` and returns it, with what it has in quotes left out.
std::string take_unquoted_row(std::string_view& text) {
  std::string row;
  const bool comment = is_comment(text);
  while (!text.empty()) {
    const char letter = text.front();
    text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    if (letter == '\n' || letter == '\r') break;
    if (comment) continue;
    if (letter == '"' && (row.empty() || std::string_view(",;|\t \"").find(row.back()) != std::string_view::npos)) {
      text.remove_prefix(std::min(text.find('"'), text.size() - 1) + 1);
    }
    if (letter != '\t' || !row.ends_with(',')) row += letter;  // a tab after a comma only aligns the columns
  }
  return row;
}

bool has_other_than_decimal_comma(std::string_view row) {
  const auto digit_at = [&](std::size_t at) { return at < row.size() && row[at] >= '0' && row[at] <= '9'; };
  for (std::size_t at = 0; at < row.size(); ++at) {
    if (row[at] == ',' && !(digit_at(at - 1) && digit_at(at + 1))) return true;
  }
  return false;
}

SeparatorCensus count_separators(std::string_view text) {
  SeparatorCensus census;
  bool may_be_title = false;
  while (!text.empty() && census.lines < 100) {
    const std::string unquoted = take_unquoted_row(text);
    const std::string_view row = trimmed(unquoted);
    census.title = census.title || (may_be_title && row.empty());
    if (row.empty()) continue;
    may_be_title = census.lines == 0 && row.find(' ') == std::string::npos && !names_actors(row);
    const auto holds = [&](const char* any) { return static_cast<int>(row.find_first_of(any) != std::string::npos); };
    if (census.lines == 0) census.first_line_splits = holds("\t;,|") > 0;
    ++census.lines;
    census.tabs += holds("\t");
    census.semicolons += holds(";");
    census.commas += holds(",");
    census.other_than_decimal_commas += static_cast<int>(has_other_than_decimal_comma(row));
    census.bars += holds("|");
    census.spaces += holds(" \t");
  }
  return census;
}

}  // namespace

char find_separator(std::string_view text, std::string_view source, Columns columns) {
  const SeparatorCensus found = count_separators(text);
  const int most = std::max({found.tabs, found.semicolons, found.commas, found.bars});
  const bool only_decimal_commas = most == found.commas && found.other_than_decimal_commas == 0;
  const bool spaces_can_split = columns == Columns::several || found.spaces == found.lines - (found.title ? 1 : 0);
  if (spaces_can_split && found.spaces > (only_decimal_commas && most > found.tabs ? most : 2 * most)) return ' ';
  const bool one_column = columns == Columns::one_or_more && !found.first_line_splits && 2 * most < found.lines;
  if (one_column || found.tabs == most) return '\t';
  if (found.semicolons == most && found.other_than_decimal_commas == most) {
    throw InputError(fmt::format(
        "{} can be split at commas or at semicolons. Say which with --separator comma or --separator semicolon.",
        source));
  }
  if (found.semicolons == most) return ';';
  return found.commas == most ? ',' : '|';
}

}  // namespace ergmpi::input
