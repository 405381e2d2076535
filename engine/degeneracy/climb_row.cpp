#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <utility>

#include "engine/degeneracy/ladder_estimate.hpp"
#include "engine/degeneracy/sampled_row.hpp"
#include "engine/degeneracy/tie_walker.hpp"

namespace ergmpi {
namespace {

constexpr double least_dwell = 128;

/// Up to the densest network if that is near or matters, and otherwise well beyond the rungs that do.
Pace first_pace(const Shared<Model>& model, const GridRow& row, const RowEffort& effort, double open_dyads,
                Team& team) {
  constexpr double always_climbed = 5000;
  constexpr double least_top = 2500;
  const double affordable = std::max(always_climbed, effort.most_proposals / (opposed_runs * least_dwell));
  double top = std::min(open_dyads, affordable);
  if (top > always_climbed) {
    const Pace pace = Pace::even(static_cast<std::uint64_t>(top), least_dwell);
    const ScoutTask scout{{row.coefficients, pace, true, effort.seed.then("scout")}, std::ranges::max(row.tilts)};
    const double needed = std::max(least_top, static_cast<double>(team.map(model, std::vector{scout}).front()));
    if (2 * needed < top) top = needed;
  }
  return Pace::even(static_cast<std::uint64_t>(top), std::max(least_dwell, 16384 / (top + 1)));
}

/// What is left to do after a round.
struct Shortfall {
  double relative_error = 0;  ///< 0 if nothing is
  std::vector<double> need;   ///< from 0 to 1, by window

  void add(const LadderEstimate& estimate, double tilt, double error) {
    relative_error = std::max(relative_error, error);
    const std::vector<double> influence = estimate.influence(tilt);
    for (std::size_t step = 0; step < influence.size(); ++step) {
      double& window = need[step / TieWalker::most_steps];
      window = std::max(window, influence[step]);
    }
  }

  /// Lingers where it is needed.
  [[nodiscard]] Pace slowed(Pace pace, double growth) const {
    const double longest = growth * std::ranges::max(pace.dwell);
    for (std::size_t window = 0; window < need.size(); ++window) {
      pace.dwell[window] = std::max(pace.dwell[window], longest * need[window]);
    }
    return pace;
  }
};

Shortfall judge_row(const LadderEstimate& estimate, const GridRow& row, const RowEffort& effort, const TieScale& scale,
                    std::size_t windows, std::vector<MapPoint>& points) {
  Shortfall shortfall{0, std::vector<double>(windows)};
  points.clear();
  for (const double tilt : row.tilts) {
    auto [point, error] = estimate.evidence().judge(tilt, scale);
    const bool doubted = estimate.may_hide_weight(tilt);
    if (doubted || !point.trusted) error = std::max(error, 2 * effort.precision);
    if (error > effort.precision) shortfall.add(estimate, tilt, error);
    point.trusted = point.trusted && !doubted && !estimate.may_weigh_beyond_top(tilt);
    points.push_back(std::move(point));
  }
  return shortfall;
}

}  // namespace

SampledRow climb_row(const Shared<Model>& model, const GridRow& row, const RowEffort& effort, const TieScale& scale,
                     Team& team, Observer& observer) {
  const LadderEnds ends = LadderEnds::of(*model, row.coefficients);
  Pace pace = first_pace(model, row, effort, ends.open_dyads, team);
  SampledRow sampled;
  bool all_trusted = false;
  double proposals_left = effort.most_proposals;
  for (std::size_t round = 1;; ++round) {
    std::vector<LadderPass> passes;
    const auto make = [&](std::size_t run) {
      return PassTask{row.coefficients, pace, run % 2 == 0, effort.seed.then(round).then(run)};
    };
    team.farm(model, opposed_runs, make, [&](std::size_t run, LadderPass pass) {
      proposals_left -= static_cast<double>(pass.proposals);
      passes.push_back(std::move(pass));
      observer.progress(fmt::format("sampling, round {}", round), static_cast<double>(run + 1) / opposed_runs);
    });

    const LadderEstimate estimate(std::move(passes), ends);
    const Shortfall shortfall = judge_row(estimate, row, effort, scale, pace.dwell.size(), sampled.points);
    sampled.profile.ties = estimate.evidence().profile().ties;
    sampled.profile.log_weight = estimate.evidence().profile().log_weight;
    if (!std::exchange(all_trusted, std::ranges::all_of(sampled.points, &MapPoint::trusted))) sampled.pace = pace;
    if (shortfall.relative_error == 0) return sampled;

    // Each round starts afresh, so the last that can be afforded takes all that is left.
    double growth = effort.growth(shortfall.relative_error);
    const auto cost = [&](double times) { return 1.15 * opposed_runs * shortfall.slowed(pace, times).proposals(); };
    if (3 * cost(growth) > proposals_left) {
      for (growth *= 4; growth > 1 && cost(growth) > proposals_left;) growth /= 1.1;
    }
    if (growth < 1.5) return sampled;
    pace = shortfall.slowed(pace, growth);
  }
}

}  // namespace ergmpi
