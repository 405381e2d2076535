#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ergmpi::input {

/// Empty, or a mark such as NA.
bool is_missing(std::string_view cell);

/// How a column or matrix writes its numbers. One cell cannot tell: 1,250 may be one and a quarter.
class NumberStyle {
 public:
  explicit NumberStyle(char separator) : semicolons_(separator == ';') {}

  /// Every cell must be seen before any is read.
  void see(std::string_view cell);

  /// The cell with a decimal point and with TRUE and FALSE as R spells them; empty if it is missing.
  [[nodiscard]] std::string standard(std::string_view cell) const;
  /// NaN if the cell is missing, 1 for TRUE and 0 for FALSE; nothing if it is no finite number.
  [[nodiscard]] std::optional<double> number(std::string_view cell) const;
  /// Why the numbers can be read two ways; empty if they cannot.
  [[nodiscard]] std::string doubt() const;

 private:
  [[nodiscard]] bool decimal_comma() const;

  bool semicolons_;
  bool sure_decimal_comma_ = false;
  bool sure_decimal_point_ = false;
  bool only_logical_ = true;
  std::string doubtful_point_;  ///< a cell such as 1.250
};

}  // namespace ergmpi::input
