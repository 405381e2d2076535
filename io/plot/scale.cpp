#include "io/plot/scale.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numbers>

#include "io/plot/shapes.hpp"

namespace ergmpi::plot {
namespace {

/// With as many digits as tell it from the ticks `step` away, among ticks as large as `largest`.
std::string tick_label(double value, double step, double largest) {
  if (std::abs(value) < step / 2) return "0";
  const auto power = [](double size) { return static_cast<int>(std::floor(std::log10(size) + 1e-9)); };
  const double size = std::abs(value);
  const std::string digits = largest >= 1e7 || largest < 1e-4
                                 ? fmt::format("{:.{}e}", size, std::max(0, power(size) - power(step)))
                                 : fmt::format("{:.{}f}", size, std::max(0, -power(step)));
  return (value < 0 ? "−" : "") + digits;
}

std::vector<Tick> even_ticks(Range range, double step) {
  std::vector<Tick> ticks;
  const double largest = std::max(std::abs(range.low), std::abs(range.high));
  const double first = std::ceil(range.low / step);
  for (int count = 0; (first + count) * step <= range.high; ++count) {
    const double value = (first + count) * step;
    ticks.push_back({value, tick_label(value, step, largest)});
  }
  return ticks;
}

}  // namespace

void Range::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

Range Range::opened() const {
  if (low > high) return {0, 1};
  const double size = std::max(std::abs(low), std::abs(high));
  if (high - low > 1e-9 * size) return *this;
  const double margin = size == 0 ? 1 : size / 10;
  return {low - margin, high + margin};
}

double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * decade >= least * (1 - 1e-9)) return multiple * decade;
  }
  return 10 * decade;
}

Scale::Scale(const Axis& axis, double low_pixel, double high_pixel)
    : axis_(&axis), low_pixel_(low_pixel), high_pixel_(high_pixel) {
  if (axis.kind == Axis::Kind::categories) {
    range_ = Range{-0.5, static_cast<double>(axis.categories.size()) - 0.5}.opened();
    if (low_pixel > high_pixel) std::swap(low_pixel_, high_pixel_);
    return;
  }
  range_ = Range{warped(axis.range.low), warped(axis.range.high)}.opened();
  const double margin = axis.padded ? (range_.high - range_.low) * 7 / std::abs(high_pixel - low_pixel) : 0;
  range_ = {range_.low - margin, range_.high + margin};
}

double Scale::warped(double value) const {
  return axis_->kind == Axis::Kind::log_counts ? std::log1p(std::max(value, 0.0)) : value;
}

double Scale::operator()(double value) const {
  return low_pixel_ + (range_.share(warped(value)) * (high_pixel_ - low_pixel_));
}

std::vector<Tick> Scale::decade_ticks(double most) const {
  std::vector<Tick> ticks;
  if (range_.low <= 0) ticks.push_back({0, "0"});
  const int stride = 1 + static_cast<int>((range_.high - range_.low) / std::numbers::ln10 / most);
  for (int power = stride; warped(std::pow(10, power)) <= range_.high; power += stride) {
    const double value = std::pow(10, power);
    if (warped(value) >= range_.low) ticks.push_back({value, tick_label(value, value, value)});
  }
  return ticks;
}

std::vector<Tick> Scale::ticks(double spacing, bool side_by_side) const {
  std::vector<Tick> ticks;
  ticks.reserve(axis_->categories.size());
  for (const std::string& label : axis_->categories) ticks.push_back({static_cast<double>(ticks.size()), label});
  if (axis_->kind == Axis::Kind::categories || axis_->kind == Axis::Kind::hidden) return ticks;
  const double length = std::abs(high_pixel_ - low_pixel_);
  if (axis_->kind == Axis::Kind::log_counts) return decade_ticks(length / spacing);

  const double per_pixel = (range_.high - range_.low) / length;
  const auto spaced = [&](double pixels) {
    const double step = round_step(pixels * per_pixel);
    return even_ticks(range_, axis_->kind == Axis::Kind::whole_numbers ? std::max(step, 1.0) : step);
  };
  ticks = spaced(spacing);
  if (ticks.size() < 3) ticks = spaced(0.6 * spacing);
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, text_width(tick.label) + font_size);
  const bool crowded = side_by_side && ticks.size() > 1 && (ticks[1].value - ticks[0].value) / per_pixel < widest;
  return crowded ? spaced(widest) : ticks;
}

}  // namespace ergmpi::plot
