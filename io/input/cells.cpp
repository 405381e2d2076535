#include "io/input/cells.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/network/level_order.hpp"
#include "io/input/column_names.hpp"

namespace ergmpi::input {
namespace {

std::string with_decimal_point(std::string_view cell) {
  std::string text(cell);
  std::replace(text.begin(), text.end(), ',', '.');
  return text;
}

/// Whether the mark in a number may separate its thousands.
bool may_group_thousands(std::string_view number, std::size_t mark) {
  const std::size_t first_digit = number.find_first_not_of("+-");
  return number.size() == mark + 4 && mark > first_digit && mark <= first_digit + 3 && number[first_digit] != '0';
}

}  // namespace

bool is_missing(std::string_view cell) {
  return cell.empty() || cell == "NA" || cell == "NaN" || cell == "nan" || cell == "#N/A" || cell == "N/A" ||
         cell == "n/a" || cell == "NULL";
}

void NumberStyle::see(std::string_view cell) {
  only_logical_ = only_logical_ && (is_missing(cell) || is_one_of(cell, "true false"));
  const std::size_t mark = cell.find_first_of(",.");
  if (mark == std::string_view::npos) return;
  bool& sure = cell[mark] == ',' ? sure_decimal_comma_ : sure_decimal_point_;
  if (sure || !parse_number(with_decimal_point(cell))) return;
  sure = !may_group_thousands(cell, mark);
  if (!sure && cell[mark] == '.' && doubtful_point_.empty()) doubtful_point_ = cell;
}

bool NumberStyle::decimal_comma() const { return (semicolons_ || sure_decimal_comma_) && !sure_decimal_point_; }

std::string NumberStyle::standard(std::string_view cell) const {
  if (is_missing(cell)) return {};
  if (only_logical_) return same_name(cell, "true") ? "TRUE" : "FALSE";
  if (decimal_comma()) {
    if (std::string number = with_decimal_point(cell); parse_number(number)) return number;
  }
  return std::string(cell);
}

std::optional<double> NumberStyle::number(std::string_view cell) const {
  if (const auto plain = decimal_comma() ? parse_number(with_decimal_point(cell)) : parse_number(cell)) {
    return std::isfinite(*plain) ? plain : std::nullopt;
  }
  if (is_missing(cell)) return NAN;
  if (is_one_of(cell, "true false")) return same_name(cell, "true") ? 1 : 0;
  return std::nullopt;
}

std::string NumberStyle::doubt() const {
  if (!decimal_comma() || doubtful_point_.empty()) return {};
  return fmt::format(
      "the point in '{}' may mark decimals or thousands. Write decimal commas in this file, and no thousands marks.",
      doubtful_point_);
}

}  // namespace ergmpi::input
