#include <algorithm>
#include <fmt/format.h>

#include "engine/support/suggest.hpp"
#include "io/report/chapters.hpp"
#include "io/report/intervals.hpp"
#include "io/result/fit_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"

namespace ergmpi {
namespace {

/// One coefficient in each of the fits that have it.
struct AcrossFits {
  std::string name;
  std::vector<Estimate> estimates;
};

void gather_estimates(const Fit& fit, std::size_t place, const std::vector<Estimate>& blanks,
                      std::vector<AcrossFits>& coefficients) {
  constexpr std::size_t most_coefficients = 24;
  for (std::size_t index = 0; index < fit.names.size() && place < blanks.size(); ++index) {
    if (fit.offset[index] || !std::isfinite(fit.estimate[index])) continue;
    auto known = std::ranges::find(coefficients, fit.names[index], &AcrossFits::name);
    if (known == coefficients.end()) {
      if (coefficients.size() == most_coefficients) continue;
      known = coefficients.insert(known, {fit.names[index], blanks});
    }
    known->estimates[place] = {blanks[place].name, fit.estimate[index], fit.std_error[index]};
  }
}

void add_batch_figures(const std::vector<AcrossFits>& coefficients, bool all_fits, Page& page) {
  if (coefficients.empty()) return;
  const std::size_t rows = coefficients[0].estimates.size();
  const std::size_t per_figure = 2 * std::max<std::size_t>(1, most_intervals / (rows + 5));
  for (std::size_t first = 0; first < coefficients.size(); first += per_figure) {
    plot::Figure figure = interval_figure(2, rows);
    for (std::size_t index = first; index < std::min(first + per_figure, coefficients.size()); ++index) {
      figure.add(interval_panel(coefficients[index].name, "", coefficients[index].estimates));
    }
    page.figure(first == 0 ? "coefficients" : fmt::format("coefficients-{}", 1 + (first / per_figure)), figure,
                fmt::format("Estimates with 95% confidence intervals, in {} fits.",
                            all_fits ? "all the" : fmt::format("the first {}", rows)));
  }
}

}  // namespace

void report_batch(const Group& result, Page& page) {
  const std::vector<Group> members = result.group("batch").members();
  std::vector<Estimate> blanks;
  for (std::size_t place = 0; place < std::min(members.size(), most_intervals); ++place) {
    blanks.push_back({members[place].get<std::string>("name"), Fit::undefined, Fit::undefined});
  }
  TextTable table({"Fit", "Formula", "Method", "Remark"}, "llll");
  std::vector<AcrossFits> coefficients;
  std::vector<std::string> failed;
  for (std::size_t place = 0; place < members.size(); ++place) {
    const Group& member = members[place];
    TextTable::Row row{member.get<std::string>("name"), printable_line(member.get<std::string>("formula"))};
    const Fit fit = member.has("fit") ? read_fit(member) : Fit{};
    if (member.has("fit") && fit.outcome == Outcome::converged) {
      row.emplace_back(method_name(fit.method));
      gather_estimates(fit, place, blanks, coefficients);
    } else {
      row.insert(row.end(), {"failed", member.has("fit") ? fit.diagnosis : member.get<std::string>("error")});
      failed.push_back(row[0]);
    }
    table.add(std::move(row));
  }
  if (failed.empty()) {
    page.finding(Page::Tone::good, "Every fit has an estimate.", "");
  } else {
    page.finding(Page::Tone::bad, fmt::format("{} of {} fits gave no estimate:", failed.size(), members.size()),
                 list_names(failed) + ".");
  }
  page.section("Fits");
  table.drop_empty_columns();
  page.table(table);
  page.paragraph("ergmpi report FILE:NAME reports one fit in full, and ergmpi compare FILE ranks them by AIC and BIC.");
  add_batch_figures(coefficients, blanks.size() == members.size(), page);
}

}  // namespace ergmpi
