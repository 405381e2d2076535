#include "io/text/number_text.hpp"

#include <cmath>
#include <fmt/format.h>
#include <limits>
#include <numbers>

namespace ergmpi {

std::string decimal_text(double value, int decimals) {
  if (std::isnan(value)) return "NA";
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  const double size = std::abs(value);
  const bool hidden = decimals > 3 && size > 0 && size < std::pow(10.0, 1 - decimals);
  return hidden || size >= 1e12 ? fmt::format("{:.2e}", value) : fmt::format("{:.{}f}", value + 0.0, decimals);
}

std::string count_text(double value) {
  if (!std::isfinite(value)) return decimal_text(value, 0);
  const bool whole = value == std::round(value) && std::abs(value) < 1e16;
  return whole ? fmt::format("{:.0f}", value + 0.0) : fmt::format("{:.10g}", value);
}

std::string statistic_text(double value) {
  return value == std::round(value) ? count_text(value) : decimal_text(value, std::abs(value) < 1 ? 5 : 3);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string p_value_text(double p) { return p < 1e-4 ? "<1e-04" : decimal_text(p, 5); }

std::string stars(double p) {
  if (p < 0.001) return "***";
  if (p < 0.01) return "**";
  if (p < 0.05) return "*";
  return p < 0.1 ? "." : "";
}

WaldTest::WaldTest(double estimate, double std_error)
    : z(std::isfinite(estimate) && std::isfinite(std_error) && std_error > 0
            ? estimate / std_error
            : std::numeric_limits<double>::quiet_NaN()),
      p(std::erfc(std::abs(z) / std::numbers::sqrt2)) {}

}  // namespace ergmpi
