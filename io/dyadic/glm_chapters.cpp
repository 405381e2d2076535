#include <fmt/format.h>

#include "engine/support/suggest.hpp"
#include "io/dyadic/dyadic_records.hpp"
#include "io/dyadic/dyadic_views.hpp"
#include "io/report/intervals.hpp"
#include "io/report/page.hpp"
#include "io/text/number_text.hpp"

namespace ergmpi {
namespace {

/// Says which effects hold under the robust errors, and which only seem to under the classical ones.
void judge_effects(const GlmRecord& record, std::string_view robust, std::string_view classical, Page& page) {
  std::vector<std::string> firm;
  std::vector<std::string> lost;
  for (std::size_t index = 0; index < record.fit.names.size(); ++index) {
    const std::string& name = record.fit.names[index];
    const double estimate = record.fit.estimate[index];
    if (name == "edges" || name == "direct.intercept") continue;
    if (std::abs(estimate) > z_95 * record.robust_errors[index]) {
      firm.push_back(fmt::format("{} ({})", name, estimate > 0 ? "positive" : "negative"));
    } else if (std::abs(estimate) > z_95 * record.classical_errors[index]) {
      lost.push_back(name);
    }
  }
  page.finding(Page::Tone::plain, fmt::format("Effects at the 5% level, by the {} errors.", robust),
               firm.empty() ? "None." : list_names(firm) + ".");
  if (lost.empty()) return;
  page.finding(Page::Tone::caution, fmt::format("Some effects hold only by the {} errors.", classical),
               fmt::format("The data leave open the sign of {}.", list_names(lost)));
}

plot::Figure both_intervals(const GlmRecord& record, std::string_view robust, std::string_view classical,
                            const std::string& axis) {
  std::array<std::vector<Estimate>, 2> estimates;
  for (std::size_t index = 0; index < record.fit.names.size(); ++index) {
    if (record.fit.offset[index] || !std::isfinite(record.fit.estimate[index])) continue;
    estimates[0].push_back({record.fit.names[index], record.fit.estimate[index], record.robust_errors[index]});
    estimates[1].push_back({record.fit.names[index], record.fit.estimate[index], record.classical_errors[index]});
  }
  plot::Figure figure = interval_figure(1, estimates[0].size());
  if (estimates[0].empty()) return figure;
  std::array panels{interval_panel(fmt::format("By the {} errors", robust), axis, estimates[0]),
                    interval_panel(fmt::format("By the {} errors", classical), axis, estimates[1])};
  panels[0].x.range.include(panels[1].x.range.low);
  panels[0].x.range.include(panels[1].x.range.high);
  panels[1].x.range = panels[0].x.range;
  for (plot::Panel& panel : panels) figure.add(std::move(panel));
  return figure;
}

struct GlmChapter {
  std::string group;
  std::string_view heading;
  std::string_view robust;
  std::string_view classical;
  TextTable (*table)(const Group&);
  std::string (*footer)(const Group&);
  std::string_view reading;

  void write(const Group& result, Page& page) const {
    const GlmRecord record(result, group);
    page.fact("Family", family_name(record.fit.family));
    if (!record.fit.diagnosis.empty()) {
      page.finding(Page::Tone::bad, "There is no trustworthy estimate.", record.fit.diagnosis);
      return;
    }
    judge_effects(record, robust, classical, page);
    page.section(heading);
    page.paragraph(reading);
    page.table(table(result));
    page.preformatted(fmt::format("{}\n\n{}", stars_legend, footer(result)));
    page.figure("coefficients",
                both_intervals(record, robust, classical,
                               fmt::format("Coefficient, on the {} scale", read_scale(result, group))),
                "Estimates with 95% confidence intervals by both kinds of standard error.");
  }
};

}  // namespace

void report_regress(const Group& result, Page& page) {
  GlmChapter{"regress",
             "Dyadic regression",
             "dyadic",
             "naive",
             regress_table,
             regress_footer,
             "The coefficients describe dyads on average. Dependence between dyads is not modelled, but allowed for in "
             "the dyadic standard errors, whose justification grows with the number of actors."}
      .write(result, page);
}

void report_influence(const Group& result, Page& page) {
  GlmChapter{
      "influence",
      "Social influence regression",
      "sandwich",
      "classical",
      influence_table,
      influence_footer,
      "A sender coefficient says how far an actor follows the earlier ties of those linked to it by that channel. "
      "A receiver coefficient says how far ties spread to those so linked to their earlier targets. This is "
      "prediction, and no proof of cause."}
      .write(result, page);
}

}  // namespace ergmpi
