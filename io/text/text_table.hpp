#pragma once

#include <string>
#include <vector>

namespace ergmpi {

/// Rows of cells under a header. Every rendering escapes the cells, which may hold users' text.
class TextTable {
 public:
  using Row = std::vector<std::string>;

  /// `alignment` has an 'l' or an 'r' for each column; columns past its end are aligned right.
  explicit TextTable(Row header, std::string alignment = "l");

  /// A short row ends in empty cells.
  void add(Row row);
  /// Draws a line above the next row.
  void add_rule() { rules_.push_back(rows_.size()); }
  /// Removes the columns that hold nothing but their header.
  void drop_empty_columns();

  /// The header first, and not escaped.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] const std::string& alignment() const { return alignment_; }
  [[nodiscard]] bool has_rule_above(std::size_t row) const;

  [[nodiscard]] std::string plain() const;
  [[nodiscard]] std::string markdown() const;
  [[nodiscard]] std::string latex() const;

 private:
  std::vector<Row> rows_;  ///< the header first
  std::string alignment_;
  std::vector<std::size_t> rules_;
};

}  // namespace ergmpi
