#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ergmpi::input {

/// `text` without the spaces around it, no-break ones included.
std::string_view trimmed(std::string_view text);

/// Whether a line begins with "# " or "% " (the space tells a comment from a hashtag), or is a Markdown fence.
bool is_comment(std::string_view line);

/// Rows of trimmed cells, packed into one buffer. Rows may differ in length, and none is empty.
class Table {
 public:
  /// `source` is the file, for messages.
  explicit Table(std::string source, char separator = ',') : source_(std::move(source)), separator_(separator) {}

  void add_cell(std::string_view text);
  /// Forgets the row if all its cells are empty.
  void end_row(std::size_t line);
  void drop_first_rows(std::size_t count) { first_row_ += count; }

  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] char separator() const { return separator_; }
  /// The first cell of a dropped row on the line just above the first row; else empty.
  [[nodiscard]] std::string_view adjoining_title() const;
  [[nodiscard]] std::size_t rows() const { return lines_.size() - first_row_; }
  /// How many of the first rows show the layout of the rest.
  [[nodiscard]] std::size_t sample_rows() const { return rows() < 100 ? rows() : 100; }
  [[nodiscard]] std::uint32_t line(std::size_t row) const { return lines_[first_row_ + row]; }
  /// "edges.csv, line 7"
  [[nodiscard]] std::string where(std::size_t row) const;

  /// The row's length as written.
  [[nodiscard]] std::size_t fields(std::size_t row) const {
    return first_cell_[first_row_ + row + 1] - first_cell_[first_row_ + row];
  }
  /// Its length without the empty cells at its end.
  [[nodiscard]] std::size_t width(std::size_t row) const;
  /// Empty past the row's end.
  [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
    if (column >= fields(row)) return {};
    return stored_cell(first_cell_[first_row_ + row] + column);
  }

 private:
  [[nodiscard]] std::string_view stored_cell(std::size_t index) const {
    return {text_.data() + first_byte_[index], first_byte_[index + 1] - first_byte_[index]};
  }

  std::string source_;
  char separator_;
  std::string text_;
  std::vector<std::uint32_t> first_byte_{0};  ///< by cell
  std::vector<std::uint32_t> first_cell_{0};  ///< by row
  std::vector<std::uint32_t> lines_;
  std::size_t first_row_ = 0;
};

/// Splits `text` by RFC 4180, with any line end. A space as `separator` stands for any run of spaces and tabs.
Table split_table(std::string_view text, std::string source, char separator);

}  // namespace ergmpi::input
