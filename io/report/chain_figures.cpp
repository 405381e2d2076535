#include "io/report/chain_figures.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

#include "engine/sampling/diagnostics.hpp"
#include "io/report/sample_shapes.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t most_traced_chains = 4;
constexpr std::size_t most_traced_draws = 250;
constexpr std::size_t most_traced_statistics = 24;
constexpr std::size_t statistics_per_figure = 6;  // so that each fits a printed page
constexpr plot::Ink observed_rule = plot::pen(plot::black, 1.3);

plot::Panel trace_panel(const std::string& name, std::span<const double> series, std::size_t chains, double observed) {
  plot::Panel panel(name, {"Draw", plot::Axis::Kind::whole_numbers}, {});
  const std::size_t length = series.size() / chains;
  for (std::size_t chain = 0; chain < std::min(chains, most_traced_chains); ++chain) {
    std::vector<plot::Point> points;
    for (std::size_t draw = 0; draw < length; draw += 1 + ((length - 1) / most_traced_draws)) {
      points.push_back({static_cast<double>(draw + 1), series[(chain * length) + draw]});
    }
    if (length == 1) panel.dots(points, plot::paint(plot::category_colour(chain)));
    panel.line(std::move(points), plot::pen(plot::category_colour(chain), length > 80 ? 0.6 : 1, 0.8));
  }
  panel.rule_at_y(observed, observed_rule);
  return panel;
}

plot::Panel density_panel(const std::vector<double>& series, double observed) {
  plot::Panel panel("", {"Value"}, {"Density", plot::Axis::Kind::hidden});
  panel.y.padded = false;
  if (is_constant(series)) {
    panel.rule_at_x(series[0], plot::pen(plot::pale_blue, 8));
  } else {
    panel.polygon(density_outline(series), plot::outlined(plot::pale_blue, plot::blue));
  }
  panel.rule_at_x(observed, observed_rule);
  return panel;
}

plot::Panel autocorrelation_panel(std::span<const double> series, std::size_t chains) {
  plot::Panel panel("", {"Lag", plot::Axis::Kind::whole_numbers}, {"Autocorrelation"});
  std::vector<plot::Span> spikes;
  for (const double value : is_constant(series) ? std::vector<double>{} : autocorrelations(series, chains, 25)) {
    const auto lag = static_cast<double>(spikes.size());
    spikes.push_back({{lag, 0}, {lag, value}});
  }
  panel.include({0, 1});
  panel.rule_at_y(0, plot::pen(plot::grey, 0.8));
  panel.segments(std::move(spikes), plot::pen(plot::blue, 2.5));
  return panel;
}

/// In the model's order.
std::vector<std::size_t> statistics_to_trace(const Draws& draws) {
  std::vector<std::size_t> chosen(draws.statistics);
  std::iota(chosen.begin(), chosen.end(), 0);
  if (chosen.size() <= most_traced_statistics) return chosen;
  std::vector<double> sizes;
  sizes.reserve(chosen.size());
  for (const std::size_t index : chosen) {  // those that never changed come last
    sizes.push_back(std::fmin(effective_size(draws.series(index), draws.chains.size()), 1e300));
  }
  std::ranges::stable_sort(chosen, {}, [&](std::size_t index) { return sizes[index]; });
  chosen.resize(most_traced_statistics);
  std::ranges::sort(chosen);
  return chosen;
}

std::string chain_caption(const Draws& draws, std::string_view source) {
  std::string caption = fmt::format("Trace, density and autocorrelation of {} in {}: {} chains of {} draws.",
                                    draws.statistics > most_traced_statistics
                                        ? fmt::format("the {} statistics that mix worst", most_traced_statistics)
                                        : "the statistics",
                                    source, draws.chains.size(), draws.length());
  if (draws.chains.size() > most_traced_chains || draws.length() > most_traced_draws) {
    caption += " The traces show a part of the draws; the other panels use all.";
  }
  return caption;
}

}  // namespace

void add_chain_figures(const Draws& draws, std::span<const std::string> names, std::span<const double> observed,
                       std::string_view source, Page& page) {
  if (draws.total() == 0) return;
  const std::size_t chains = draws.chains.size();
  const std::vector<std::size_t> chosen = statistics_to_trace(draws);
  for (std::size_t first = 0; first < chosen.size(); first += statistics_per_figure) {
    plot::Figure figure(3, 88);
    for (std::size_t chain = 0; chain < std::min(chains, most_traced_chains); ++chain) {
      figure.explain(fmt::format("chain {}", chain + 1), plot::pen(plot::category_colour(chain), 2));
    }
    if (!observed.empty()) figure.explain("observed", observed_rule);
    for (std::size_t place = first; place < std::min(first + statistics_per_figure, chosen.size()); ++place) {
      const std::vector<double> series = draws.series(chosen[place]);
      const double mark = observed.empty() ? std::nan("") : observed[chosen[place]];
      figure.add(trace_panel(names[chosen[place]], series, chains, mark));
      figure.add(density_panel(series, mark));
      figure.add(autocorrelation_panel(series, chains));
    }
    page.figure(first == 0 ? "chains" : fmt::format("chains-{}", 1 + (first / statistics_per_figure)), figure,
                first == 0 ? chain_caption(draws, source) : "More statistics of the same draws.");
  }
}

void judge_mixing(std::span<const DrawSummary> summaries, std::span<const std::string> names, Page& page) {
  double rhat = 0;
  double ess = std::numeric_limits<double>::infinity();
  std::string slowest;
  for (std::size_t index = 0; index < summaries.size(); ++index) {
    rhat = std::fmax(rhat, summaries[index].rhat);
    if (summaries[index].ess < ess) slowest = names[index];
    ess = std::fmin(ess, summaries[index].ess);
  }
  if (rhat == 0 || slowest.empty()) return;  // too few draws to tell
  const std::string figures = fmt::format(
      "The largest R-hat is {:.3f} (1 is ideal), and the slowest statistic, {}, has {:.0f} effective draws.", rhat,
      slowest, ess);
  if (rhat <= 1.05 && ess >= 100) {
    page.finding(Page::Tone::good, "The chains mixed well.", figures);
    return;
  }
  page.finding(Page::Tone::caution, rhat > 1.05 ? "The chains disagree." : "The sample is small.",
               figures + " More --draws or a longer --interval would help.");
}

}  // namespace ergmpi
