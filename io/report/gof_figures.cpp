#include "io/report/gof_figures.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "engine/sampling/diagnostics.hpp"
#include "engine/support/quantile.hpp"

namespace ergmpi {
namespace {

constexpr plot::Ink box_ink = plot::outlined(plot::pale_blue, plot::blue, 0.7);
constexpr plot::Ink whisker_ink = plot::pen(plot::blue, 0.8);
constexpr plot::Ink observed_line = plot::pen(plot::black, 1.4);

struct Wording {
  std::string_view table;
  const char* subject;
  const char* bins;
  const char* counted;
};

constexpr std::array wordings{
    Wording{"degree", "the degrees", "Degree", "Actors"},
    Wording{"idegree", "the in-degrees", "In-degree", "Actors"},
    Wording{"odegree", "the out-degrees", "Out-degree", "Actors"},
    Wording{"b1degree", "the first mode's degrees", "Degree in the first mode", "Actors"},
    Wording{"b2degree", "the second mode's degrees", "Degree in the second mode", "Actors"},
    Wording{"espartners", "the shared partners of ties", "Edgewise shared partners", "Ties"},
    Wording{"dspartners", "the shared partners of dyads", "Dyadwise shared partners", "Dyads"},
    Wording{"distance", "the distances", "Geodesic distance", "Dyads"},
    Wording{"triadcensus", "the triad census", "Triad type", "Triads"}};

/// The boxes of one panel, gathered so that they are drawn as three marks.
class BoxPlots {
 public:
  explicit BoxPlots(bool lying) : lying_(lying) {}

  void add(double place, std::span<const double> sorted) {
    if (sorted.empty()) return;
    const auto at = [&](double aside, double share) {
      const double value = quantile_of(sorted, share);
      return lying_ ? plot::Point{value, place + aside} : plot::Point{place + aside, value};
    };
    whiskers_.push_back({at(0, 0.025), at(0, 0.975)});
    for (const double end : {0.025, 0.975}) whiskers_.push_back({at(-0.15, end), at(0.15, end)});
    boxes_.push_back({at(-0.33, 0.25), at(0.33, 0.75)});
    medians_.push_back({at(-0.33, 0.5), at(0.33, 0.5)});
  }

  void draw(plot::Panel& panel) const {
    panel.segments(whiskers_, whisker_ink);
    panel.boxes(boxes_, box_ink);
    panel.segments(medians_, plot::pen(plot::blue, 1.4));
  }

 private:
  bool lying_;
  std::vector<plot::Span> whiskers_;
  std::vector<plot::Span> boxes_;
  std::vector<plot::Span> medians_;
};

/// The table with each `width` neighbouring bins as one, under the name of the first. "Inf" stays alone.
GofTable pooled(const GofTable& table, std::size_t width) {
  GofTable pool;
  std::vector<std::size_t> place_of;
  for (std::size_t bin = 0; bin < table.bins.size(); ++bin) {
    if (bin % width == 0 || table.bins[bin] == "Inf") pool.bins.push_back(table.bins[bin]);
    place_of.push_back(pool.bins.size() - 1);
  }
  const auto add_up = [&](const std::vector<double>& rows) {
    std::vector<double> sums(rows.size() / place_of.size() * pool.bins.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
      sums[(at / place_of.size() * pool.bins.size()) + place_of[at % place_of.size()]] += rows[at];
    }
    return sums;
  };
  pool.observed = add_up(table.observed);
  pool.simulated = add_up(table.simulated);
  pool.max = add_up(table.max);
  return pool;
}

/// As the unreachable dyads or the empty triads of a sparse network do.
bool one_bin_dwarfs_the_rest(const GofTable& table) {
  std::vector<double> heights(table.bins.size());
  std::ranges::transform(table.observed, table.max, heights.begin(), std::ranges::max);
  std::ranges::sort(heights, std::greater{});
  return heights.size() > 2 && heights[0] > 100 && heights[0] > 4 * heights[1];
}

/// What follows the kind of table in the name of one layer's: " in advice".
std::string layer_of(const GofTable& table) {
  return table.name.substr(std::min(table.name.find(" in "), table.name.size()));
}

/// Null if it is no distribution.
const Wording* wording_of(const GofTable& table) {
  const auto* found = std::ranges::find(wordings, table.name.substr(0, table.name.find(" in ")), &Wording::table);
  return found == wordings.end() ? nullptr : found;
}

}  // namespace

bool is_distribution(const GofTable& table) { return wording_of(table) != nullptr; }

std::string subject_of(const GofTable& table) {
  if (table.name == "model") return "its own statistics";
  return is_distribution(table) ? wording_of(table)->subject + layer_of(table) : table.name;
}

std::vector<double> sorted_draws(const GofTable& table, std::size_t bin) {
  std::vector<double> draws;
  for (std::size_t at = bin; at < table.simulated.size(); at += table.bins.size()) draws.push_back(table.simulated[at]);
  std::ranges::sort(draws);
  return draws;
}

plot::Panel distribution_panel(const GofTable& table) {
  constexpr double most_boxes = 45;
  const double width = std::max(1.0, plot::round_step(static_cast<double>(table.bins.size()) / most_boxes));
  const GofTable shown = pooled(table, static_cast<std::size_t>(width));
  const Wording& wording = *wording_of(table);
  const std::string bins = wording.bins + layer_of(table);
  using Kind = plot::Axis::Kind;
  plot::Panel panel("", {width > 1 ? fmt::format("{}, in bins of {}", bins, width) : bins, shown.bins},
                    one_bin_dwarfs_the_rest(shown)
                        ? plot::Axis(fmt::format("{} (log scale)", wording.counted), Kind::log_counts)
                        : plot::Axis(wording.counted, Kind::whole_numbers));
  BoxPlots boxes(false);
  std::vector<plot::Point> observed;
  for (std::size_t bin = 0; bin < shown.bins.size(); ++bin) {
    boxes.add(static_cast<double>(bin), sorted_draws(shown, bin));
    if (shown.bins[bin] == "Inf") observed.push_back({std::nan(""), 0});  // no line leads there
    observed.push_back({static_cast<double>(bin), shown.observed[bin]});
  }
  panel.include({0, 0});
  boxes.draw(panel);
  panel.line(observed, observed_line);
  panel.dots(observed, plot::paint(plot::black), shown.bins.size() > 20 ? 1.6 : 2.3);
  return panel;
}

plot::Panel statistics_panel(const GofTable& table, std::size_t rows) {
  const auto names = std::span(table.bins).first(std::min(rows, table.bins.size()));
  plot::Panel panel("", {"Simulated less observed, in standard deviations of the simulated"},
                    {"", std::vector(names.begin(), names.end())});
  BoxPlots boxes(true);
  for (std::size_t bin = 0; bin < names.size(); ++bin) {
    std::vector<double> draws = sorted_draws(table, bin);
    const double unit = is_constant(draws) ? 1 : std::sqrt(variance_of(draws));
    for (double& draw : draws) draw = (draw - table.observed[bin]) / unit;
    boxes.add(static_cast<double>(bin), draws);
  }
  boxes.draw(panel);
  panel.rule_at_x(0, observed_line);
  return panel;
}

void explain_boxes(plot::Figure& figure) {
  figure.explain("observed", observed_line);
  figure.explain("middle half of the simulated networks", box_ink, plot::Symbol::square);
  figure.explain("middle 95%", whisker_ink);
}

}  // namespace ergmpi
