#include <algorithm>
#include <fmt/format.h>

#include "io/report/chapters.hpp"
#include "io/report/grid_slice.hpp"
#include "io/report/intervals.hpp"
#include "io/result/study_record.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t most_studied = 5;
constexpr double nominal_coverage = 0.95;

void judge_estimator(const StudySummary& study, std::size_t estimator, Page& page) {
  const std::size_t size = study.heading.names.size();
  plot::Range coverage;
  plot::Range failures;
  bool undercovers = false;
  for (std::size_t point = 0; point < study.trusted.size(); ++point) {
    if (!study.trusted[point]) continue;
    const std::size_t fit = (point * study.estimators.size()) + estimator;
    failures.include(study.p_no_estimate[fit]);
    const double estimates = static_cast<double>(study.replicates) * (1 - study.p_no_estimate[fit]);
    const double chance = 3 * std::sqrt(nominal_coverage * (1 - nominal_coverage) / estimates);
    for (const double covered : std::span(study.coverage).subspan(fit * size, size)) {
      coverage.include(covered);
      undercovers = undercovers || covered < nominal_coverage - 0.01 - chance;
    }
  }
  if (failures.low > failures.high) return;
  const auto percent = [](plot::Range range) {
    return fmt::format("{:.1f}% to {:.1f}%", 100 * range.low, 100 * range.high);
  };
  const bool has_intervals = coverage.low <= coverage.high;
  page.finding(
      undercovers ? Page::Tone::caution : Page::Tone::plain,
      study.estimators[estimator] + (undercovers ? " has intervals that are too narrow." : ":"),
      fmt::format(
          "{}It gives no estimate for {} of the networks.",
          has_intervals ? fmt::format("Its 95% intervals cover the truth {} of the time. ", percent(coverage)) : "",
          percent(failures)));
}

/// A curve for each estimator, from an array with `width` numbers for each point and estimator.
plot::Panel estimator_curves(const StudySummary& study, const GridSlice& line, std::string title,
                             const std::vector<double>& all, std::size_t width, std::size_t column) {
  plot::Panel panel = line.panel(std::move(title));
  const std::size_t estimators = study.estimators.size();
  for (std::size_t estimator = 0; estimator < estimators; ++estimator) {
    const std::vector<double> values = line.pick(all, estimators * width, (estimator * width) + column);
    const plot::Colour colour = plot::category_colour(estimator);
    panel.line(line.curve(values), estimator % 2 == 0 ? plot::pen(colour, 1.5) : plot::dashes(colour, 1.5));
    if (values.size() <= 40) panel.dots(line.curve(values), plot::paint(colour), 2.2);
    line.mark_untrusted(panel, study.trusted, values);
  }
  return panel;
}

void add_bias_errors(const StudySummary& study, const GridSlice& line, std::size_t coefficient, plot::Panel& panel) {
  const std::size_t size = study.heading.names.size();
  for (std::size_t estimator = 0; estimator < study.estimators.size(); ++estimator) {
    const auto pick = [&](const std::vector<double>& all) {
      return line.pick(all, study.estimators.size() * size, (estimator * size) + coefficient);
    };
    const std::vector<double> errors = pick(study.bias_mc_error);
    std::vector<plot::Span> bars;
    for (const auto [x, bias] : line.curve(pick(study.bias))) {
      bars.push_back({{x, bias - (z_95 * errors[bars.size()])}, {x, bias + (z_95 * errors[bars.size()])}});
    }
    panel.segments(std::move(bars), plot::pen(plot::category_colour(estimator), 0.8));
  }
}

plot::Figure curve_figure(const StudySummary& study, const GridSlice& line, std::size_t columns) {
  plot::Figure figure(columns, 125);
  for (std::size_t estimator = 0; estimator < study.estimators.size(); ++estimator) {
    const plot::Colour colour = plot::category_colour(estimator);
    figure.explain(study.estimators[estimator], estimator % 2 == 0 ? plot::pen(colour, 2) : plot::dashes(colour, 2));
  }
  line.explain_untrusted(figure, study.trusted);
  return figure;
}

plot::Figure accuracy_figure(const StudySummary& study, const GridSlice& line) {
  const std::vector<std::string>& names = study.heading.names;
  plot::Figure figure = curve_figure(study, line, 3);
  for (std::size_t index = 0; index < std::min(names.size(), most_studied); ++index) {
    plot::Panel bias = estimator_curves(study, line, "Bias: " + names[index], study.bias, names.size(), index);
    bias.rule_at_y(0, plot::pen(plot::grey));
    add_bias_errors(study, line, index, bias);
    plot::Panel rmse = estimator_curves(study, line, "RMSE: " + names[index], study.rmse, names.size(), index);
    rmse.y.range.include(0);
    plot::Panel coverage =
        estimator_curves(study, line, "Coverage: " + names[index], study.coverage, names.size(), index);
    coverage.rule_at_y(nominal_coverage, plot::pen(plot::grey));
    for (plot::Panel* panel : {&bias, &rmse, &coverage}) figure.add(std::move(*panel));
  }
  return figure;
}

/// Each coefficient's panels share their scale.
plot::Figure bias_maps(const StudySummary& study, const GridSlice& plane) {
  const std::size_t size = study.heading.names.size();
  const std::size_t estimators = study.estimators.size();
  plot::Figure figure(std::clamp<std::size_t>(estimators, 2, 3), 170);
  plane.explain_untrusted(figure, study.trusted);
  for (std::size_t index = 0; index < std::min<std::size_t>(size, 3); ++index) {
    plot::Range range;
    for (std::size_t at = index; at < study.bias.size(); at += size) range.include(study.bias[at]);
    for (std::size_t estimator = 0; estimator < estimators; ++estimator) {
      plot::Panel panel =
          plane.panel(fmt::format("Bias of {}: {}", study.estimators[estimator], study.heading.names[index]));
      plane.cells().shade(panel, plane.pick(study.bias, estimators * size, (estimator * size) + index), range);
      plane.mark_untrusted(panel, study.trusted, {});
      figure.add(std::move(panel));
    }
  }
  return figure;
}

}  // namespace

void report_study(const Group& result, Page& page) {
  const Group group = result.group("study");
  if (read_grid_heading(group).grid.axes.empty()) {
    page.preformatted(result_text(result));
    return;
  }
  const StudySummary study = read_study_summary(group);
  for (std::size_t estimator = 0; estimator < study.estimators.size(); ++estimator)
    judge_estimator(study, estimator, page);

  const GridSlice line(study.heading, 1);
  page.section("Accuracy");
  page.figure("accuracy", accuracy_figure(study, line),
              fmt::format("Bias with its 95% Monte Carlo interval, root mean square error, and coverage of the 95% "
                          "intervals, over those of {} networks at each point that gave an estimate.{}",
                          study.replicates, line.remark()));
  plot::Figure failures = curve_figure(study, line, 1);
  plot::Panel panel = estimator_curves(study, line, "", study.p_no_estimate, 1, 0);
  panel.y.title = "Share of the networks";
  panel.y.range.include(0);
  panel.y.range.include(0.01);
  failures.add(std::move(panel));
  page.figure("no-estimate", failures, "How often there was no finite, trustworthy estimate." + line.remark());
  if (const GridSlice plane(study.heading, 2); plane.is_plane()) {
    page.figure("bias-maps", bias_maps(study, plane),
                "Bias over the grid. A blank point had no estimate." + plane.remark());
  }
}

}  // namespace ergmpi
