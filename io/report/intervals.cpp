#include "io/report/intervals.hpp"

#include <algorithm>

namespace ergmpi {
namespace {

constexpr plot::Ink clear_of_zero = plot::outlined(plot::blue, plot::blue);
constexpr plot::Ink may_be_zero = plot::outlined(plot::white, plot::blue, 1.2);

}  // namespace

plot::Panel interval_panel(std::string title, std::string axis, std::span<const Estimate> estimates) {
  std::vector<std::string> names;
  std::vector<plot::Span> intervals;
  std::vector<plot::Point> clear;
  std::vector<plot::Point> unclear;
  std::vector<plot::Point> bare;
  for (const auto& [name, value, std_error] : estimates.first(std::min(estimates.size(), most_intervals))) {
    const auto row = static_cast<double>(names.size());
    names.push_back(name);
    intervals.push_back({{value - (z_95 * std_error), row}, {value + (z_95 * std_error), row}});
    auto& tested = std::abs(value) > z_95 * std_error ? clear : unclear;
    (std::isfinite(std_error) ? tested : bare).push_back({value, row});
  }
  plot::Panel panel(std::move(title), std::move(axis), {"", std::move(names)});
  panel.rule_at_x(0, plot::dashes(plot::grey));
  panel.segments(std::move(intervals), plot::pen(plot::blue, 1.6));
  panel.dots(std::move(clear), clear_of_zero);
  panel.dots(std::move(unclear), may_be_zero);
  panel.dots(std::move(bare), plot::pen(plot::grey, 1.4), 3.5, plot::Symbol::cross);
  return panel;
}

plot::Figure interval_figure(std::size_t columns, std::size_t rows) {
  plot::Figure figure(columns, 24 + (16 * static_cast<double>(std::min(rows, most_intervals))));
  figure.explain("95% interval excludes 0", clear_of_zero, plot::Symbol::circle);
  figure.explain("includes 0", may_be_zero, plot::Symbol::circle);
  return figure;
}

plot::Figure interval_figure(std::string axis, std::vector<Estimate> estimates) {
  std::erase_if(estimates, [](const Estimate& estimate) { return !std::isfinite(estimate.value); });
  plot::Figure figure = interval_figure(1, estimates.size());
  if (std::ranges::any_of(estimates, [](const Estimate& estimate) { return !std::isfinite(estimate.std_error); })) {
    figure.explain("no standard error", plot::pen(plot::grey, 1.4), plot::Symbol::cross);
  }
  if (!estimates.empty()) figure.add(interval_panel("", std::move(axis), estimates));
  return figure;
}

}  // namespace ergmpi
