#include <fmt/format.h>

#include "engine/support/suggest.hpp"
#include "io/dyadic/dyadic_records.hpp"
#include "io/dyadic/dyadic_views.hpp"
#include "io/report/chain_figures.hpp"
#include "io/report/gof_figures.hpp"
#include "io/report/intervals.hpp"
#include "io/result/chain_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/simulation_record.hpp"

namespace ergmpi {
namespace {

void add_posterior(const Group& result, const PosteriorRecord& posterior, Page& page) {
  std::vector<Estimate> estimates;
  std::vector<std::string> firm;
  for (std::size_t index = 0; index < posterior.coefficients; ++index) {
    const std::string& name = posterior.names[index];
    estimates.push_back({name, posterior.summaries[index].mean, posterior.summaries[index].sd});
    if (name == "edges" || posterior.lower[index] * posterior.upper[index] <= 0) continue;
    firm.push_back(fmt::format("{} ({})", name, posterior.lower[index] > 0 ? "positive" : "negative"));
  }
  judge_mixing(posterior.summaries, posterior.names, page);
  page.finding(Page::Tone::plain, "Effects whose 95% interval excludes 0, given the actors' effects.",
               firm.empty() ? "None." : list_names(firm) + ".");
  page.section("Posterior");
  page.table(posterior_table(result));
  page.preformatted(ame_footer(result));
  page.figure("coefficients",
              interval_figure(fmt::format("Coefficient, on the {} scale", read_scale(result, "ame")), estimates),
              "Posterior means, with 1.96 posterior standard deviations to either side.");
}

void add_checks(const Group& result, Page& page) {
  const Group group = result.group("ame");
  for (GofTable& checks : read_gof(group)) {
    const std::size_t draws = group.extent("gof/checks/simulated").at(0);
    checks.simulated = group.read<double>("gof/checks/simulated", draws * checks.bins.size());
    if (checks.simulated.empty()) continue;
    std::vector<std::string> missed;
    for (std::size_t bin = 0; bin < checks.bins.size(); ++bin) {
      if (checks.p[bin] < 0.05) missed.push_back(checks.bins[bin]);
    }
    if (missed.empty()) {
      page.finding(Page::Tone::good, "The posterior predictive checks pass.", list_names(checks.bins) + ".");
    } else {
      page.finding(
          Page::Tone::caution, "A posterior predictive check fails.",
          fmt::format("The model misses {}. A higher --rank may capture more of the triads.", list_names(missed)));
    }
    page.section("Posterior predictive checks");
    page.table(predictive_table(result));
    plot::Figure figure(1, 12 + (18 * static_cast<double>(checks.bins.size())));
    explain_boxes(figure);
    figure.add(statistics_panel(checks, checks.bins.size()));
    page.figure("checks", figure, fmt::format("The observed network against {} drawn from the posterior.", draws));
  }
}

/// The first two columns against each other, or a lone one against the actors' order.
plot::Panel actor_panel(const Group& result, const std::string& array, std::string title, const char* first,
                        const char* second) {
  const std::size_t actors = read_shape(result).actors;
  const std::size_t width = result.extent(array).at(1);
  const auto values = result.read<double>(array, actors * width);
  std::vector<plot::Point> points;
  for (std::size_t actor = 0; actor < actors && width > 0; ++actor) {
    points.push_back(width > 1 ? plot::Point{values[actor * width], values[(actor * width) + 1]}
                               : plot::Point{static_cast<double>(actor + 1), values[actor]});
  }
  plot::Panel panel(std::move(title), {width > 1 ? first : "Actor"}, {width > 1 ? second : first});
  panel.rule_at_y(0, plot::dashes(plot::grey));
  panel.dots(std::move(points), plot::paint(plot::blue, 0.7), actors > 200 ? 1.5 : 3);
  return panel;
}

void add_actors(const Group& result, Page& page) {
  const bool directed = read_shape(result).directed;
  plot::Figure figure(directed ? 3 : 2, 190);
  figure.add(actor_panel(result, "ame/effects", "Additive effects", directed ? "As sender" : "Effect", "As receiver"));
  for (const auto& [array, title] :
       {std::pair{"ame/u", directed ? "Sender factors" : "Factors"}, {"ame/v", "Receiver factors"}}) {
    if (result.has(array)) figure.add(actor_panel(result, array, title, "Dimension 1", "Dimension 2"));
  }
  page.section("Actors");
  page.figure("actors", figure, "A dot for each actor, from posterior means. 'ergmpi export' lists them by name.");
}

}  // namespace

void report_ame(const Group& result, Page& page) {
  const PosteriorRecord posterior(result);
  page.fact("Family", fmt::format("{}, rank {}", family_name(posterior.family), posterior.rank));
  if (posterior.diagnosis.empty()) {
    add_posterior(result, posterior, page);
    add_checks(result, page);
    add_actors(result, page);
  } else {
    page.finding(Page::Tone::bad, "There is no trustworthy estimate.", posterior.diagnosis);
  }
  if (posterior.summaries.empty()) return;
  const Draws draws = read_draws(result.group("ame/chains"));
  if (draws.statistics != posterior.names.size()) result.refuse("the chains do not match the model");
  page.section("Sampling");
  add_chain_figures(draws, posterior.names, {}, "the posterior sample", page);
}

}  // namespace ergmpi
