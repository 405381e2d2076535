#include "io/text/text_table.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <string_view>

#include "io/text/printable.hpp"

namespace ergmpi {
namespace {

/// In a terminal's columns, found from how much padding fmt adds.
std::size_t display_width(const std::string& text) {
  return (2 * text.size()) - fmt::formatted_size("{:<{}}", text, text.size());
}

std::string markdown_cell(const std::string& cell) {
  std::string escaped;
  for (const char letter : printable(cell)) {
    if (std::string_view("\\`*_[]<>|~&$!:@").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string latex_letter(char letter) {
  switch (letter) {
    case '\\':
      return "\\textbackslash{}";
    case '~':
      return "\\textasciitilde{}";
    case '^':
      return "\\textasciicircum{}";
    case '<':
      return "\\textless{}";
    case '>':
      return "\\textgreater{}";
    case '|':
      return "\\textbar{}";
    case '[':  // after a row's end, either would be read as its argument
    case '*':
      return {'{', letter, '}'};
    default:
      return std::string_view("&%$#_{}").find(letter) != std::string_view::npos ? std::string{'\\', letter}
                                                                                : std::string{letter};
  }
}

std::string latex_cell(const std::string& cell) {
  std::string escaped;
  for (const char letter : printable(cell)) escaped += latex_letter(letter);
  return escaped;
}

std::string join_cells(TextTable::Row row, std::string (*escape)(const std::string&), std::string_view separator) {
  std::transform(row.begin(), row.end(), row.begin(), escape);
  return fmt::format("{}", fmt::join(row, separator));
}

}  // namespace

TextTable::TextTable(Row header, std::string alignment) : rows_{std::move(header)}, alignment_(std::move(alignment)) {
  alignment_.resize(rows_[0].size(), 'r');
}

void TextTable::add(Row row) {
  row.resize(alignment_.size());
  rows_.push_back(std::move(row));
}

void TextTable::drop_empty_columns() {
  for (auto column = static_cast<std::ptrdiff_t>(alignment_.size()) - 1; column > 0; --column) {
    if (std::any_of(rows_.begin() + 1, rows_.end(), [&](const Row& row) { return !row.begin()[column].empty(); })) {
      continue;
    }
    for (Row& row : rows_) row.erase(row.begin() + column);
    alignment_.erase(alignment_.begin() + column);
  }
}

bool TextTable::has_rule_above(std::size_t row) const { return std::binary_search(rules_.begin(), rules_.end(), row); }

std::string TextTable::plain() const {
  std::vector<std::size_t> widths(alignment_.size());
  for (const Row& row : rows_) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(printable(row[column])));
    }
  }
  const std::string rule(std::accumulate(widths.begin(), widths.end(), 2 * (widths.size() - 1)), '-');
  std::string text;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (has_rule_above(index)) text += rule + '\n';
    std::string line;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const std::string cell = printable(rows_[index][column]);
      line += alignment_[column] == 'l' ? fmt::format("{:<{}}  ", cell, widths[column])
                                        : fmt::format("{:>{}}  ", cell, widths[column]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string TextTable::markdown() const {
  std::string text;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    text += fmt::format("| {} |\n", join_cells(rows_[index], markdown_cell, " | "));
    if (index > 0) continue;
    for (const char side : alignment_) text += side == 'l' ? "|:--" : "|--:";
    text += "|\n";
  }
  return text;
}

std::string TextTable::latex() const {
  std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n", alignment_);
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (index == 1 || has_rule_above(index)) text += "\\hline\n";
    text += join_cells(rows_[index], latex_cell, " & ") + " \\\\\n";
  }
  return text + "\\hline\n\\end{tabular}\n";
}

}  // namespace ergmpi
