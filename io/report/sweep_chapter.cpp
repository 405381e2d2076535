#include <algorithm>
#include <fmt/format.h>

#include "io/report/attainable_figure.hpp"
#include "io/report/chapters.hpp"
#include "io/report/grid_slice.hpp"
#include "io/result/model_record.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

/// The columns of a sweep that say where the model is degenerate, for every point.
struct Symptoms {
  Symptoms(const Group& sweep, std::size_t points)
      : extreme(sweep.read<double>("p_empty", points)),
        no_mle(sweep.read<double>("p_no_mle", points)),
        bimodal(sweep.read_flags("bimodal", points)),
        trusted(sweep.read_flags("trusted", points)) {
    std::ranges::transform(extreme, sweep.read<double>("p_complete", points), extreme.begin(), std::plus{});
  }

  std::vector<double> extreme;  ///< the probability of the empty or the complete network
  std::vector<double> no_mle;
  std::vector<bool> bimodal;
  std::vector<bool> trusted;
};

void judge_sweep(const Symptoms& symptoms, bool exact, Page& page) {
  using enum Page::Tone;
  const std::size_t points = symptoms.trusted.size();
  if (exact) {
    page.finding(good, "The map is exact.", "Every network was counted.");
  } else if (std::ranges::count(symptoms.trusted, false) == 0) {
    page.finding(good, "Every point is trusted.", "The map was sampled, and its Monte Carlo errors can be believed.");
  }
  const auto extreme = std::ranges::count_if(symptoms.extreme, [](double p) { return p > 0.5; });
  const auto bimodal = std::ranges::count(symptoms.bimodal, true);
  if (extreme + bimodal == 0) {
    page.finding(good, "No point is degenerate.", "None has two modes, or is mostly empty or complete.");
    return;
  }
  page.finding(caution, "The model is degenerate on a part of the grid.",
               fmt::format("Of {} points, {} put most of their probability on the empty or the complete network, and "
                           "{} have two modes.",
                           points, extreme, bimodal));
}

/// A heat map or a curve.
plot::Panel map_panel(const GridSlice& slice, std::string title, const std::vector<double>& values,
                      const std::vector<bool>& trusted, plot::Range least = {}) {
  plot::Panel panel = slice.panel(std::move(title));
  if (slice.is_plane()) {
    slice.cells().shade(panel, values, least);
  } else {
    panel.y.range = least;
    panel.line(slice.curve(values), plot::pen(plot::blue, 1.5));
    if (values.size() <= 40) panel.dots(slice.curve(values), plot::paint(plot::blue), 2.2);
  }
  slice.mark_untrusted(panel, trusted, values);
  return panel;
}

plot::Figure moment_figure(const Group& result, const GridHeading& heading, const GridSlice& slice,
                           const std::vector<bool>& trusted) {
  constexpr std::size_t most_statistics = 3;
  const std::size_t size = heading.names.size();
  const auto means = result.read<double>("sweep/mean", trusted.size() * size);
  const auto sds = result.read<double>("sweep/sd", trusted.size() * size);
  const std::vector<bool> is_decay = read_model(result).is_decay;
  plot::Figure figure(2, slice.is_plane() ? 210 : 140);
  slice.explain_untrusted(figure, trusted);
  for (std::size_t index = 0, drawn = 0; index < size && drawn < most_statistics; ++index) {
    if (is_decay.at(index)) continue;
    figure.add(map_panel(slice, "Mean of " + heading.names[index], slice.pick(means, size, index), trusted));
    figure.add(map_panel(slice, "SD of " + heading.names[index], slice.pick(sds, size, index), trusted));
    ++drawn;
  }
  return figure;
}

plot::Panel bimodal_panel(const GridSlice& slice, const Symptoms& symptoms) {
  const std::vector<bool> bimodal = slice.pick(symptoms.bimodal);
  const std::vector<double> flags(bimodal.begin(), bimodal.end());
  if (!slice.is_plane()) return map_panel(slice, "Two modes (1 if so)", flags, symptoms.trusted, {0, 1});
  plot::Panel panel = slice.panel("Two modes (dark)");
  slice.cells().fill(panel, std::vector(bimodal.size(), true), plot::ramp_colour(0));
  slice.cells().fill(panel, bimodal, plot::ramp_colour(1));
  slice.mark_untrusted(panel, symptoms.trusted, flags);
  return panel;
}

plot::Figure degeneracy_figure(const GridSlice& slice, const Symptoms& symptoms) {
  constexpr plot::Range probability{0, 1};
  plot::Figure figure(2, slice.is_plane() ? 210 : 140);
  slice.explain_untrusted(figure, symptoms.trusted);
  figure.add(
      map_panel(slice, "P(empty or complete network)", slice.pick(symptoms.extreme), symptoms.trusted, probability));
  figure.add(bimodal_panel(slice, symptoms));
  if (!std::isnan(symptoms.no_mle[0])) {
    figure.add(
        map_panel(slice, "P(a network with no MLE)", slice.pick(symptoms.no_mle), symptoms.trusted, probability));
  }
  return figure;
}

}  // namespace

void report_sweep(const Group& result, Page& page) {
  const Group sweep = result.group("sweep");
  const GridHeading heading = read_grid_heading(sweep);
  if (heading.grid.axes.empty()) {
    page.preformatted(result_text(result));
    return;
  }
  const Symptoms symptoms(sweep, heading.grid.size());
  judge_sweep(symptoms, heading.exact, page);

  const GridSlice slice(heading, 2);
  page.section("The map");
  page.figure("moments", moment_figure(result, heading, slice, symptoms.trusted),
              fmt::format("Means and standard deviations of {} over the grid. A sharp step in a mean, with a ridge in "
                          "its SD, is a phase transition.{}",
                          heading.names.size() > 3 ? "the first statistics" : "the statistics", slice.remark()));
  page.figure("degeneracy", degeneracy_figure(slice, symptoms), "Where the model is degenerate." + slice.remark());
  if (!sweep.has("attainable") || heading.names.size() < 2) return;
  page.section("Attainable statistics");
  page.figure("attainable", attainable_figure(sweep.group("attainable"), heading.names),
              "The statistics that some network has. The MLE exists just for those strictly inside their convex hull.");
}

}  // namespace ergmpi
