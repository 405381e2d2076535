#include "engine/companions/overlap/overlap.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <span>

#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"
#include "engine/sampling/diagnostics.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

using TieLists = std::vector<std::vector<Dyad>>;

double count_shared(std::span<const Dyad> first, std::span<const Dyad> second) {
  std::size_t shared = 0;
  for (std::size_t a = 0, b = 0; a < first.size() && b < second.size();) {
    const auto order = first[a] <=> second[b];
    shared += std::is_eq(order) ? 1 : 0;
    a += std::is_lteq(order) ? 1 : 0;
    b += std::is_gteq(order) ? 1 : 0;
  }
  return static_cast<double>(shared);
}

/// From 1, or from the least value if that is lower.
std::vector<double> default_thresholds(const LayerStack& stack) {
  constexpr std::size_t most = 7;
  double least = 1;
  std::vector<double> peaks;
  for (const LayerStack::Relation& layer : stack.layers) {
    for (const double value : layer.values) least = std::min(least, value);
    peaks.push_back(layer.values.empty() ? 0 : std::ranges::max(layer.values));
  }
  std::ranges::sort(peaks, std::greater{});
  std::vector<double> thresholds{least};
  for (double decade = 1; decade <= peaks[1] && thresholds.size() < most; decade *= 10) {
    for (const double step : {decade, 2 * decade, 5 * decade}) {
      if (step > least && step <= peaks[1]) thresholds.push_back(step);
    }
  }
  return thresholds;
}

Overlap count_overlap(const LayerStack& stack, const TieLists& ties, std::size_t a, std::size_t b) {
  const std::vector<Dyad>& missing_a = stack.layers[a].missing;
  const std::vector<Dyad>& missing_b = stack.layers[b].missing;
  const auto observed =
      static_cast<double>(stack.shape.dyad_count()) - static_cast<double>(missing_a.size() + missing_b.size());
  return {.dyads = observed + count_shared(missing_a, missing_b),
          .first = static_cast<double>(ties[a].size()) - count_shared(ties[a], missing_b),
          .second = static_cast<double>(ties[b].size()) - count_shared(ties[b], missing_a),
          .both = count_shared(ties[a], ties[b])};
}

/// For each layer, the ties that it shares with each draw from the uniform law on the networks with the degrees of the
/// layer `rewired`. That law is the ERGM without coefficients under the constraint on degrees.
std::vector<std::vector<double>> draw_shared_ties(const LayerStack& stack, const TieLists& ties, std::size_t rewired,
                                                  SimulationOptions options, Team& team) {
  const std::vector<Dyad>& missing = stack.layers[rewired].missing;
  Network network{stack.shape, stack.labels, ties[rewired], {}, {}, {}};
  network.covariates.push_back({"unobserved", missing, std::vector<double>(missing.size(), 1), ""});
  const char* const constraints = missing.empty() ? "~degrees" : "~degrees + fixedas(absent=unobserved)";
  const auto model = team.share<Model>(ModelSpec{std::move(network), "edges", constraints});

  // An exchange needs two empty dyads, and each tie should move several times between draws.
  const auto count = static_cast<double>(ties[rewired].size());
  const double room = std::max(0.1, 1 - (count / static_cast<double>(stack.shape.dyad_count() - missing.size())));
  options.sampling.interval = static_cast<std::uint64_t>(1000 + (3 * count / room / room));
  options.sampling.burnin = 5 * *options.sampling.interval;
  options.coefficients = {0};

  std::vector<std::vector<double>> shared(ties.size());
  Observer silent;
  simulate(model, options, team, silent, [&](std::span<const TieList> networks) {
    for (const TieList& drawn : networks) {
      for (std::size_t other = 0; other < ties.size(); ++other)
        shared[other].push_back(count_shared(drawn.dyads, ties[other]));
    }
  });
  return shared;
}

void set_null(std::span<const double> draws, Overlap& overlap) {
  const auto below = std::ranges::count_if(draws, [&](double shared) { return shared <= overlap.both; });
  const auto above = std::ranges::count_if(draws, [&](double shared) { return shared >= overlap.both; });
  overlap.null_mean = mean_of(draws);
  overlap.null_sd = std::sqrt(variance_of(draws));
  overlap.p =
      std::min(1.0, 2 * static_cast<double>(1 + std::min(below, above)) / static_cast<double>(1 + draws.size()));
}

}  // namespace

Overlaps measure_overlaps(const LayerStack& stack, const OverlapOptions& options, Team& team, Observer& observer) {
  if (!std::ranges::all_of(options.thresholds, [](double value) { return value > 0 && std::isfinite(value); })) {
    throw InputError("--thresholds must be finite and above 0.");
  }
  const std::size_t layers = stack.layers.size();
  std::size_t all_ties = 0;
  for (const LayerStack::Relation& layer : stack.layers) all_ties += layer.ties.size();
  Overlaps found{options.thresholds.empty() ? default_thresholds(stack) : options.thresholds,
                 {},
                 options.draws.value_or(std::clamp<std::size_t>(10'000'000 / all_ties, 100, 1000))};
  require_memory(static_cast<double>(found.draws) * static_cast<double>(layers * sizeof(double)), "So many draws");

  SimulationOptions simulation;
  simulation.sampling = options.sampling;
  simulation.draws = found.draws;
  for (const double threshold : found.thresholds) {
    TieLists ties;
    for (const LayerStack::Relation& layer : stack.layers) ties.push_back(layer.reaching(threshold));
    for (std::size_t a = 0; a < layers; ++a) {
      observer.progress(fmt::format("Rewiring at {}", threshold), static_cast<double>(a) / static_cast<double>(layers));
      simulation.sampling.seed = options.sampling.seed.then("rewire").then(found.pairs.size());
      const bool rewires = found.draws > 0 && !ties[a].empty();
      const auto shared =
          rewires ? draw_shared_ties(stack, ties, a, simulation, team) : std::vector<std::vector<double>>();
      for (std::size_t b = 0; b < layers; ++b) {
        Overlap& overlap = found.pairs.emplace_back(count_overlap(stack, ties, a, b));
        if (rewires && a != b) set_null(shared[b], overlap);
      }
    }
  }
  return found;
}

}  // namespace ergmpi
