#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Numbers as R prints them: NA, Inf and -Inf.

namespace ergmpi {

/// With a fixed number of decimals, so that a column lines up; in powers of ten if that would hide or swell it.
std::string decimal_text(double value, int decimals);
/// In full if whole, else to ten significant digits.
std::string count_text(double value);
/// "1 tie", "2 ties"
std::string counted(std::uint64_t count, std::string_view noun);
/// In full if whole, else rounded to suit a table.
std::string statistic_text(double value);
std::string p_value_text(double p);
/// R's significance codes.
std::string stars(double p);
inline constexpr const char* stars_legend = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1";

/// The test that a coefficient is 0. Both are NaN unless the estimate and its standard error are finite.
struct WaldTest {
  WaldTest(double estimate, double std_error);

  double z;
  double p;
};

}  // namespace ergmpi
