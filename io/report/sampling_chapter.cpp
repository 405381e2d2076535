#include <algorithm>
#include <fmt/format.h>

#include "io/report/chain_figures.hpp"
#include "io/report/chapters.hpp"
#include "io/report/intervals.hpp"
#include "io/result/chain_record.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/model_record.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

void add_iteration_figure(const std::vector<Group>& iterations, const Fit& fit, Page& page) {
  constexpr std::size_t most_panels = 18;
  const bool converged = fit.outcome == Outcome::converged;
  std::vector<std::vector<plot::Point>> paths(fit.names.size());
  for (const Group& iteration : iterations) {
    const auto coefficients = iteration.read<double>("coefficients", paths.size());
    for (std::size_t index = 0; index < paths.size(); ++index) {
      paths[index].push_back({static_cast<double>(paths[index].size() + 1), coefficients[index]});
    }
  }
  constexpr plot::Ink band = plot::paint(plot::pale_blue, 0.6);
  plot::Figure figure(plot::columns_for(paths.size()), 88);
  std::size_t drawn = 0;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (fit.offset[index] || !std::isfinite(fit.estimate[index]) || ++drawn > most_panels) continue;
    plot::Panel panel(fit.names[index], {"Iteration", plot::Axis::Kind::whole_numbers}, {});
    if (converged) {
      const double reach = z_95 * fit.std_error[index];
      const double end = static_cast<double>(iterations.size()) + 0.3;
      panel.boxes({{{0.7, fit.estimate[index] - reach}, {end, fit.estimate[index] + reach}}}, band);
      panel.segments({{{0.7, fit.estimate[index]}, {end, fit.estimate[index]}}}, plot::dashes(plot::blue));
    }
    panel.line(paths[index], plot::pen(plot::black));
    panel.dots(paths[index], plot::paint(plot::black), iterations.size() > 25 ? 1.2 : 2.2);
    figure.add(std::move(panel));
  }
  if (converged) {
    figure.explain("estimate", plot::dashes(plot::blue));
    figure.explain("its 95% interval", band, plot::Symbol::square);
  }
  page.figure("iterations", figure,
              fmt::format("The path of {} coefficients through the iterations of the search.",
                          drawn > most_panels ? fmt::format("the first {}", most_panels) : "the"));
}

Draws draws_for(const Group& group, const std::vector<std::string>& names) {
  Draws draws = read_draws(group);
  if (draws.total() > 0 && draws.statistics != names.size()) group.refuse("the chains do not match the model");
  return draws;
}

}  // namespace

void report_sampling(const Group& result, Page& page) {
  Fit fit = read_fit(result);
  fit.names.resize(std::min(fit.names.size(), read_model(result).names.size()));  // a GERGM's regression is not sampled
  const bool sampled = result.has("chains/coefficients");
  const auto iterations = result.has("iterations") ? result.group("iterations").members() : std::vector<Group>{};
  if (!sampled && iterations.empty()) return;
  page.section("Sampling");
  if (fit.outcome != Outcome::converged) {
    page.paragraph(
        "In a sound fit the chains overlap and surround the observed value. Chains that part, drift or sit far from it "
        "show what went wrong.");
  } else if (fit.method == Method::mcmle) {
    judge_mixing(read_chain_summary(result, fit.names.size()).statistics, fit.names, page);
  }
  add_chain_figures(sampled ? draws_for(result.group("chains"), fit.names) : draws_for(iterations.back(), fit.names),
                    fit.names, fit.observed, fit.outcome == Outcome::converged ? "the final sample" : "the last sample",
                    page);
  if (!iterations.empty()) add_iteration_figure(iterations, fit, page);
}

void report_simulation(const Group& result, Page& page) {
  if (result.has("fit") || result.has("regress")) return;  // the draws are those of its goodness of fit
  const Group simulation = result.group("simulation");
  const std::vector<std::string> names = read_model(result).names;
  judge_mixing(read_chain_summary(simulation, names.size()).statistics, names, page);
  page.section("Simulation");
  page.table(simulation_table(result));
  const char* const observed = simulation.has("observed") ? "simulation/observed" : "gof/model/observed";
  add_chain_figures(draws_for(simulation.group("chains"), names), names,
                    result.has(observed) ? result.read<double>(observed, names.size()) : std::vector<double>{},
                    "the simulated networks", page);
}

}  // namespace ergmpi
