#include "engine/sampling/simulate.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"
#include "engine/sampling/diagnostics.hpp"
#include "engine/sampling/settle.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"
#include "engine/valued/far_networks.hpp"
#include "engine/valued/valued_model.hpp"

namespace ergmpi {
namespace {

/// A chain holds about this many bytes for each tie, counting the copies that travel with it.
std::uint32_t ties_that_fit_in_memory(std::size_t chains) {
  constexpr double bytes_per_tie = 120;
  return static_cast<std::uint32_t>(std::min(usable_memory() / bytes_per_tie / static_cast<double>(chains), 1e9));
}

void warn_of_poor_mixing(const Model& model, const Simulation& simulation, Observer& observer) {
  const auto chains = static_cast<double>(simulation.draws.chains.size());
  const auto total = static_cast<double>(simulation.draws.total());
  for (std::size_t index = 0; index < model.size() && total >= 25 * chains; ++index) {
    const DrawSummary& summary = simulation.summaries[index];
    if (summary.rhat > 1.2 || summary.ess < std::min(5 * chains, total / 10)) {
      observer.warn(fmt::format(
          "The chains mixed poorly in {} (R-hat {:.2f}, {:.0f} effective draws), so the draws may not represent the "
          "model. A longer --interval helps unless the model has two modes, which `ergmpi sweep` can show.",
          model.names()[index], summary.rhat, summary.ess));
      return;
    }
  }
}

void require_distribution(const Model& model, const Target& target) {
  require_reference(model);
  if (const std::string diagnosis = infinite_normaliser(model, target); !diagnosis.empty()) throw InputError(diagnosis);
}

/// Chains never pass the largest count, so a model that comes near it is not the one that they sample.
void require_room_for_counts(const Model& model, const ChainGroup& group) {
  if (model.from_structure<ValuedModel>().reference.bounded()) return;
  const auto is_vast = [](double count) { return count > Reference::largest_count / 20; };
  for (const TieList& network : group.networks) {
    if (std::ranges::none_of(network.values, is_vast)) continue;
    throw InputError(
        fmt::format("At these coefficients the counts come near the limit of {:g}.", Reference::largest_count));
  }
}

}  // namespace

void check_coefficients(const Model& model, std::span<const double> coefficients) {
  if (coefficients.size() != model.size()) {
    throw InputError(fmt::format("The model has {} coefficients ({}), but {} were given.", model.size(),
                                 list_names(model.names()), coefficients.size()));
  }
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (std::isnan(coefficients[index])) {
      throw InputError(fmt::format("The coefficient of {} is not a number.", model.names()[index]));
    }
  }
  for (const Decay& decay : model.decays()) {
    if (coefficients[decay.index] < decay.lowest || std::isinf(coefficients[decay.index])) {
      throw InputError(fmt::format("{} must be finite and at least {}.", model.names()[decay.index], decay.lowest));
    }
  }
}

Simulation simulate(const Shared<Model>& model, const SimulationOptions& options, Team& team, Observer& observer,
                    const NetworkSink& sink) {
  check_coefficients(*model, options.coefficients);
  const ChainOptions& given = options.sampling;
  const auto draws = static_cast<double>(options.draws);
  require_memory(draws * sizeof(double) * static_cast<double>((2 * model->size()) + 6), "So many draws");

  ChainGroup group(*model, {options.coefficients, options.taper, options.impute},
                   given.seed.then(options.impute ? "impute" : "simulate"), given.chains);
  if (model->valued()) require_distribution(*model, group.target);
  if (options.give_up_on_runaway) {
    group.tie_limit = runaway_tie_count(*model);
  } else if (model->shape().dyad_count() > 1'000'000) {
    group.tie_limit = ties_that_fit_in_memory(given.chains);
  }

  Simulation simulation;
  Schedule schedule{given.burnin.value_or(0), given.interval.value_or(0),
                    (options.draws + given.chains - 1) / given.chains};
  if (!given.burnin || !given.interval) {
    observer.progress("burn-in", 0);
    const Settled settled = settle(model, team, group,
                                   {.effective_draws = std::clamp(draws * options.spacing / 30, 24.0, 400.0),
                                    .patience = options.give_up_on_runaway ? 0.25 : 1});
    simulation.burnin = group.proposals / given.chains;
    // A draw costs as much to record as some hundred proposals, so closer ones would save nothing.
    const double interval = std::max(options.spacing * settled.autocorrelation_time, 128.0);
    const double affordable = settled.mixed ? interval : static_cast<double>(settled.interval) * 300 / draws;
    if (!given.interval) schedule.interval = 1 + static_cast<std::uint64_t>(std::min(interval, affordable));
    schedule.burnin -= std::min(schedule.burnin, simulation.burnin);
    group.retune();
  }
  // A given burn-in tunes the moves too.
  for (const std::uint64_t piece : {schedule.burnin / 8, schedule.burnin / 4}) {
    run_group(model, team, group, {piece, 1, 0});
    group.retune();
    schedule.burnin -= piece;
    simulation.burnin += piece;
  }
  simulation.draws =
      run_group(model, team, group, schedule, {[&](double done) { observer.progress("simulating", done); }, sink});
  simulation.proposals = group.proposals;
  simulation.interval = schedule.interval;
  simulation.burnin += schedule.burnin;
  simulation.ran_away = group.ran_away;
  if (group.ran_away && !options.give_up_on_runaway) {
    throw InputError(fmt::format(
        "At these coefficients the network grows past {} ties, which is all that fits in memory. They may be "
        "degenerate, or the coefficient of edges too high for so many actors.",
        group.tie_limit));
  }
  if (model->valued()) require_room_for_counts(*model, group);
  simulation.summaries = summarise(simulation.draws);
  if (!group.ran_away) warn_of_poor_mixing(*model, simulation, observer);
  return simulation;
}

}  // namespace ergmpi
