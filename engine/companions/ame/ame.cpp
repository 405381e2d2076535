#include "engine/companions/ame/ame.hpp"

#include <fmt/format.h>
#include <numeric>

#include "engine/companions/ame/ame_chains.hpp"
#include "engine/companions/ame/predictive.hpp"
#include "engine/companions/glm/conclusion.hpp"
#include "engine/sampling/diagnostics.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

constexpr double largest_rhat = 1.05;

/// The prior is built from the covariates, so it cannot tell dependent ones apart either.
std::string diagnose_covariates(const AmeData& data) {
  const std::optional<Vector> combination = find_dependence(data.products[0]);
  Indices all(data.model.size());
  std::iota(all.begin(), all.end(), 0);
  return combination ? diagnose_dependence(data.model.names(), all, *combination) : "";
}

/// How many times longer the chains must be; at most 1 if they will do.
double shortfall(const DrawSummary& summary, double wanted_draws) {
  const double factor = std::max(wanted_draws / summary.ess, summary.rhat > largest_rhat ? 2.0 : 0.0);
  return std::isnan(factor) ? 2 : factor;
}

void run_to_precision(AmeChains& chains, const AmeOptions& options, double wanted_draws, Observer& observer,
                      Ame& result) {
  for (double length = 500;;) {
    chains.run_to(std::min(options.most_sweeps, static_cast<std::uint64_t>(length)), observer);
    result.draws = chains.draws();
    result.summaries = summarise(result.draws);
    const auto worst =
        std::ranges::max_element(result.summaries, {}, [&](const auto& one) { return shortfall(one, wanted_draws); });
    const double factor = shortfall(*worst, wanted_draws);
    if (factor <= 1) return;
    length *= std::clamp(1.1 * factor, 1.2, 4.0);
    if (chains.sweeps() < options.most_sweeps) continue;
    result.diagnosis = fmt::format(
        "After {} sweeps of each chain, {} has {:.0f} of the {:.0f} effective draws that --precision asks for, and an "
        "R-hat of {:.2f}. {}",
        chains.sweeps(), result.names[worst - result.summaries.begin()], worst->ess, wanted_draws, worst->rhat,
        worst->rhat > largest_rhat ? "The chains disagree: try more --max-sweeps, or another --rank."
                                   : "Give more --max-sweeps, or a larger --precision.");
    return;
  }
}

void add_intervals(Ame& result) {
  for (std::size_t index = 0; index < result.names.size(); ++index) {
    std::vector<double> series = result.draws.series(index);
    std::ranges::sort(series);
    const std::size_t tail = series.size() / 40;
    result.lower.push_back(series[tail]);
    result.upper.push_back(series[series.size() - 1 - tail]);
  }
}

}  // namespace

Ame sample_ame(const Shared<AmeData>& data, const AmeOptions& options, Team& team, Observer& observer,
               const NetworkSink& sink) {
  if (options.tables) check_gof_tables(data->model, *options.tables);
  const std::size_t each_check =
      (4 * data->actors * (data->rank + 1)) + (options.tables ? data->model.ties().size() : 0);
  require_memory(3.0 * sizeof(double) * static_cast<double>(options.checks) * static_cast<double>(each_check),
                 fmt::format("--gof-draws {}", options.checks));
  if (data->unit != 1) observer.note(fmt::format("The priors are for the response in units of {:.3g}.", data->unit));
  Ame result;
  result.names = data->model.names();
  std::ranges::copy(data->variance_names(), std::back_inserter(result.names));
  result.diagnosis = diagnose_covariates(*data);
  if (!result.diagnosis.empty()) return result;

  const double wanted_draws = std::max(100.0, std::pow(options.precision, -2));
  AmeChains chains(data, options, 16 * wanted_draws, team);
  run_to_precision(chains, options, wanted_draws, observer, result);
  result.sweeps = chains.sweeps();
  result.burnin = chains.burnin();
  result.interval = chains.interval();
  if (!result.diagnosis.empty()) return result;

  add_intervals(result);
  observer.progress("Posterior means and checks", 0);
  add_posterior_means(data, chains.points(), team, result);
  add_predictive_checks(data, chains.points(), options, team, sink, result);
  return result;
}

}  // namespace ergmpi
