#include "engine/sampling/settle.hpp"

#include <algorithm>
#include <cmath>

#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"
#include "engine/sampling/diagnostics.hpp"

namespace ergmpi {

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
    const double longest = options.most_sweeps * std::max(sweep_length(*model, group), 100.0);
    if (last.mixed || window >= longest) return last;
    window *= std::isnan(times) ? 3 : std::clamp(1.3 * times_per_chain / times, 1.3, 3.0);
  }
}

}  // namespace ergmpi
