#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "engine/support/quantile.hpp"
#include "engine/support/suggest.hpp"
#include "io/report/chapters.hpp"
#include "io/report/gof_figures.hpp"
#include "io/result/model_record.hpp"
#include "io/result/simulation_record.hpp"

namespace ergmpi {
namespace {

/// The term that a user would try first for a table that the model misses.
std::string remedy_for(const std::string& table, const std::string& formula) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> terms{{{"degree", "gwdegree"},
                                                                                {"idegree", "gwidegree"},
                                                                                {"odegree", "gwodegree"},
                                                                                {"b1degree", "gwb1degree"},
                                                                                {"b2degree", "gwb2degree"},
                                                                                {"espartners", "gwesp"},
                                                                                {"dspartners", "gwdsp"}}};
  for (const auto& [missed, term] : terms) {
    if (table != missed || formula.empty()) continue;
    return formula.find(term) == std::string::npos ? fmt::format(" Try adding {}(0.5, fixed=TRUE).", term)
                                                   : fmt::format(" Another decay in {} may help.", term);
  }
  return "";
}

/// Says so and returns true if more bins lie outside the middle 95% than chance would put there, or one lies far out.
bool flag_misfit(const GofTable& table, const std::string& formula, Page& page) {
  double filled = 0;
  double outside = 0;
  double farthest = 0;  // in half-widths of the middle 95%, which is taken to be at least a count or so wide
  std::string worst;
  for (std::size_t bin = 0; bin < table.bins.size() && !table.simulated.empty(); ++bin) {
    filled += table.observed[bin] != 0 || table.mean[bin] >= 0.5 ? 1 : 0;
    if (table.p[bin] >= 0.05) continue;
    ++outside;
    const std::vector<double> draws = sorted_draws(table, bin);
    const double low = quantile_of(draws, 0.025);
    const double high = quantile_of(draws, 0.975);
    const double distance = std::abs((2 * table.observed[bin]) - low - high) / std::max(high - low, 2.0);
    if (distance <= farthest) continue;
    farthest = distance;
    const int decimals = is_distribution(table) ? 0 : 1;
    worst = fmt::format("Worst is {} {}: {:.{}f} observed, against {:.{}f} to {:.{}f} simulated.",
                        is_distribution(table) ? table.name : "the statistic", table.bins[bin], table.observed[bin],
                        decimals, low, decimals, high, decimals);
  }
  if (outside <= (0.05 * filled) + (2 * std::sqrt(0.05 * 0.95 * filled)) && farthest < 2) return false;
  page.finding(
      Page::Tone::caution, fmt::format("The model does not reproduce {}.", subject_of(table)),
      fmt::format("{} of {} values {} outside the middle 95% of the simulated networks. {}{}", outside,
                  std::max(filled, outside), outside == 1 ? "lies" : "lie", worst, remedy_for(table.name, formula)));
  return true;
}

void draw_statistics(const GofTable& table, std::size_t number, Page& page) {
  constexpr std::size_t most_rows = 40;
  plot::Figure figure(1, 12 + (18 * static_cast<double>(std::min(table.bins.size(), most_rows))));
  explain_boxes(figure);
  figure.add(statistics_panel(table, most_rows));
  const bool own = table.name == "model";
  page.figure(own ? "gof-model" : fmt::format("gof-{}", number), figure,
              fmt::format("Goodness of fit for {}{}.{}",
                          table.bins.size() > most_rows ? fmt::format("the first {} of ", most_rows) : "",
                          own ? "the model's own statistics" : table.name,
                          own ? " At the maximum likelihood estimate their means lie on the line." : ""));
}

}  // namespace

void report_gof(const Group& result, Page& page) {
  const bool takes_any_term = result.has("model") && !result.has("regress") && !result.has("ame");
  const std::string formula = takes_any_term ? read_model(result).formula : "";
  std::vector<GofTable> tables = read_gof(result);
  const std::vector<Group> groups = result.group("gof").members();
  for (std::size_t index = 0; index < tables.size(); ++index) {
    const std::size_t draws = groups[index].extent("simulated").at(0);
    tables[index].simulated = groups[index].read<double>("simulated", draws * tables[index].bins.size());
  }
  std::erase_if(tables, [](const GofTable& table) { return table.simulated.empty(); });
  if (tables.empty()) return;

  page.section("Goodness of fit");
  std::vector<std::string> matched;
  const bool three_fit =
      std::ranges::count_if(tables, is_distribution) == 3 && std::ranges::all_of(tables, [](const GofTable& table) {
        return !is_distribution(table) || table.bins.size() <= 32;
      });
  plot::Figure distributions(three_fit ? 3 : 2, 170);
  explain_boxes(distributions);
  std::string caption = fmt::format("The observed network against {} simulated from the model.",
                                    tables[0].simulated.size() / tables[0].bins.size());
  for (const GofTable& table : tables) {
    if (!flag_misfit(table, formula, page)) matched.push_back(subject_of(table));
    if (is_distribution(table)) distributions.add(distribution_panel(table));
    if (!table.note.empty()) caption += " " + table.note;
  }
  if (!matched.empty()) {
    const std::string others = list_names(std::span(matched).first(matched.size() - 1));
    page.finding(Page::Tone::good, "The model reproduces",
                 fmt::format("{}{}{}.", others, others.empty() ? "" : " and ", matched.back()));
  }
  page.figure("gof", distributions, caption);

  for (std::size_t index = 0; index < tables.size(); ++index) {
    if (!is_distribution(tables[index])) draw_statistics(tables[index], index + 1, page);
  }
}

}  // namespace ergmpi
