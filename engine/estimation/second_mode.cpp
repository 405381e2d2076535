#include "engine/estimation/second_mode.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/estimation/design_likelihood.hpp"
#include "engine/estimation/diagnosis.hpp"
#include "engine/sampling/births.hpp"
#include "engine/valued/far_networks.hpp"

namespace ergmpi {
namespace {

constexpr double dense_factor = 5;

/// Makes a start far from the observed network, by toggles that the constraints and infinite coefficients allow.
struct FarStart {
  std::vector<double> coefficients;
  bool dense = false;
  Seed seed;

  TieList operator()(const Model& model) const {
    if (model.valued()) return far_valued_start(model, coefficients, dense, seed);
    if (!model.pooled()) return {of_network(model)};
    std::vector<std::vector<Dyad>> by_part = model.parts().split(model.ties());
    for (const Model& factor : model.factors()) {
      const std::uint32_t part = factor.network().place;
      by_part[part] = FarStart{coefficients, dense, seed.then(part)}.of_network(factor);
    }
    return {model.parts().join(by_part)};
  }
  [[nodiscard]] std::vector<Dyad> of_network(const Model& model) const {
    ChainState state(model, {coefficients, {}, false}, model.ties());
    const Graph& graph = state.graph();
    const auto try_toggle = [&](Dyad dyad, bool tied) {
      if (state.permits(dyad, tied) && state.weigh(dyad, tied) > -overwhelming / 1e3) state.commit(dyad, tied);
    };
    if (dense) {
      Random random(seed);
      const CellBirths births(state);
      const double wanted = std::min(dense_factor * graph.tie_count(), static_cast<double>(model.shape().dyad_count()));
      for (std::size_t attempt = 0; graph.tie_count() < wanted && static_cast<double>(attempt) < 30 * wanted;
           ++attempt) {
        // Half the new ties join a hub to a cluster, since that is the way in which models run away.
        const Dyad tie = graph.ties()[random.below(graph.tie_count())];
        const auto onward = graph.neighbours(model.shape().bipartite() ? births.draw(random).tail : tie.head);
        if (attempt % 2 == 0 && onward.empty()) continue;
        const Dyad dyad =
            attempt % 2 == 0 ? model.shape().dyad(tie.tail, onward[random.below(onward.size())]) : births.draw(random);
        if (dyad.tail != dyad.head && !graph.has(dyad)) try_toggle(dyad, false);
      }
    } else {
      for (const Dyad tie : model.ties()) try_toggle(tie, true);
    }
    return {graph.ties().begin(), graph.ties().end()};
  }
  void serialize(auto& archive) { archive(coefficients, dense, seed); }
};

/// How far the draw is from the final sample, in the deviations of the statistic that is farthest.
double remoteness(const Fitting& fitting, std::span<const double> draw) {
  double farthest = 0;
  for (const Eigen::Index index : fitting.free_but_decays()) {
    const DrawSummary& summary = fitting.fit.summaries[index];
    farthest = std::max(farthest, std::abs(draw[index] - summary.mean) / summary.sd);
  }
  return farthest;
}

/// Whether the last quarter of the trace is at times as remote as the second.
bool is_plateau(std::span<const double> trace) {
  const std::size_t quarter = trace.size() / 4;
  const auto earlier = trace.subspan(quarter, quarter);
  const auto later = trace.last(quarter);
  return *std::ranges::max_element(later) >= *std::ranges::min_element(earlier);
}

/// Roughly the logarithm of the total weight of the networks like this one: its own weight over its share of theirs,
/// for which the pseudo-likelihood stands in.
double log_weight_around(const Fitting& fitting, const TieList& ties) {
  const std::vector<double>& coefficients = fitting.fit.sample.coefficients;
  if (fitting.model.valued()) return log_weight_around_values(fitting.model, coefficients, ties);
  const std::vector<double> statistics = fitting.model.statistics(ties, coefficients);
  const std::vector<double> weights = fitting.model.weights(coefficients);
  double log_weight = -pseudo_likelihood(fitting.model, ties.dyads, DesignKind::bounded_dyads, coefficients).value;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    if (std::isfinite(coefficients[index])) log_weight += weights[index] * statistics[index];
  }
  return log_weight;
}

void judge(Fitting& fitting, const FitSampler& sampler, const ChainGroup& probe, std::span<const double> trace,
           std::string_view start) {
  const TieList& ties = probe.networks.front();
  const auto fail = [&](std::string_view what) {
    return degenerate(fitting,
                      fmt::format("chains near the observed network match it, but only because they are trapped: one "
                                  "started from {} {}",
                                  start, what),
                      fitting.model.statistics(ties, probe.target.coefficients));
  };
  if (probe.ran_away) throw fail("runs away");
  const bool plateau = is_plateau(trace);
  if (plateau) {
    const double main_mode = log_weight_around(fitting, sampler.groups().front().networks.front());
    if (log_weight_around(fitting, ties) > main_mode + std::log(0.05)) throw fail("settles in a second mode");
  }
  fitting.observer.note(fmt::format("A chain started from {} ended the search for a second mode at {} ties, {}.", start,
                                    ties.dyads.size(),
                                    plateau ? "in networks that seem to carry little weight" : "still drifting back"));
}

}  // namespace

void check_for_second_mode(Fitting& fitting, const FitSampler& sampler) {
  const Model& model = fitting.model;
  Fit& fit = fitting.fit;
  if (model.dependence() != Dependence::general || model.constraints().fixed_tie_count || fit.taper.active() ||
      model.ties().empty()) {
    return;
  }
  fitting.observer.progress("looking for a second mode", 0);
  const Seed seed = fitting.options.sampling.seed.then("second mode");
  const std::vector<double>& coefficients = fit.sample.coefficients;
  const auto starts =
      fitting.team.map(fitting.shared, std::vector<FarStart>{{coefficients, false, seed}, {coefficients, true, seed}});
  std::vector<ChainGroup> probes;
  for (const auto& start : starts) {
    ChainGroup& probe = probes.emplace_back(model, Target{coefficients, {}, false}, seed.then(probes.size()), 1);
    probe.restart_at(start);
    probe.tie_limit = static_cast<std::uint32_t>(std::min(dense_factor * runaway_tie_count(model), 4e9));
    probe.tuning = sampler.groups().front().tuning;
  }

  const double time = sampler.autocorrelation_times().front();
  const double budget = static_cast<double>(fit.proposals) / 20 /
                        static_cast<double>(std::max<std::size_t>(fitting.options.sampling.chains / 8, 1));
  const auto interval = 1 + static_cast<std::uint64_t>(time / 4);
  std::vector<std::vector<double>> traces(probes.size());
  const auto is_back = [&](std::size_t k) {
    return std::ranges::any_of(traces[k], [](double far) { return far < 3; });
  };
  for (std::size_t drawn = 0, draws = 12; static_cast<double>(drawn * interval) < budget;
       drawn += draws, draws = drawn / 2) {
    std::vector<Schedule> schedules(probes.size());
    for (std::size_t k = 0; k < probes.size(); ++k) schedules[k] = {0, interval, is_back(k) ? 0 : draws};
    const std::vector<Draws> more = run_groups(fitting.shared, fitting.team, probes, schedules);
    for (std::size_t k = 0; k < probes.size(); ++k) {
      for (std::size_t draw = 0; draw < more[k].length(); ++draw)
        traces[k].push_back(remoteness(fitting, more[k].at(0, draw)));
    }
  }
  for (std::size_t k = 0; k < probes.size(); ++k) {
    fit.proposals += probes[k].proposals;
    if (!is_back(k))
      judge(fitting, sampler, probes[k], traces[k], k == 0 ? "the empty graph" : "five times the observed ties");
  }
}

}  // namespace ergmpi
