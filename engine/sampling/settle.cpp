#include "engine/sampling/settle.hpp"

#include <algorithm>
#include <cmath>

#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"
#include "engine/sampling/diagnostics.hpp"

namespace ergmpi {

double longest_window(const Model& model, const ChainGroup& group) {
  // Small networks can afford many sweeps, and large ones need few unless they are degenerate.
  const double sweep = sweep_length(model, group);
  return std::max(std::clamp(8'000 * sweep, 5e6, 2e8), 400 * sweep);
}

Settled settle(const Shared<Model>& model, Team& team, ChainGroup& group, const SettleOptions& options,
               const Watchers& watchers) {
  // However many the chains, each must outlast a few autocorrelation times, or a common drift would go unseen.
  const auto chains = static_cast<double>(group.size());
  const double times_per_chain = std::max(options.effective_draws / chains, 5.0);
  const auto length = static_cast<std::size_t>(
      std::ceil(std::max(6 * times_per_chain, static_cast<double>(options.least_draws) / chains)));

  double window = 1.2 * times_per_chain * std::max(options.expected_time, 2 * sweep_length(*model, group));
  double burnin = window / 3;
  for (int still_windows = 0;; burnin = 0) {
    group.retune();
    Settled last;
    last.interval = static_cast<std::uint64_t>(std::ceil(window / static_cast<double>(length)));
    last.draws = run_group(model, team, group, {static_cast<std::uint64_t>(burnin), last.interval, length}, watchers);
    if (group.ran_away) return last;

    const double times = least_effective_size(last.draws) / chains;
    last.autocorrelation_time = static_cast<double>(last.interval * length) / std::fmin(times, length);
    // Statistics that stay put for three windows belong to a model that draws one network.
    last.mixed = times >= times_per_chain || (std::isnan(times) && ++still_windows == 3);
    if (last.mixed || window >= options.patience * longest_window(*model, group)) return last;
    window *= std::isnan(times) ? 3 : std::clamp(1.3 * times_per_chain / times, 1.3, 3.0);
  }
}

}  // namespace ergmpi
