#include "engine/pooling/shards.hpp"

#include <algorithm>
#include <numeric>

namespace ergmpi {

Shards::Shards(const Model& model)
    : factors_(model.parts().count()), sizes_(factors_.size()), unobserved_(factors_.size()) {
  for (const Model& factor : model.factors()) {
    const std::uint32_t part = factor.network().place;
    factors_[part] = &factor;
    sizes_[part] = static_cast<double>(factor.ties().size()) + (factor.shape().actors / 2.0);
    unobserved_[part] = static_cast<double>(factor.network().missing.size());
  }
  // Enough work to be worth a message, and few enough messages for the coordinator.
  const double total = std::accumulate(sizes_.begin(), sizes_.end(), 0.0);
  const double least_size = std::max(total / 256, 200.0);
  double size = least_size;
  for (std::uint32_t part = 0; part < sizes_.size(); size += sizes_[part++]) {
    if (size >= least_size) {
      shards_.push_back({part, part});
      size = 0;
    }
    ++shards_.back().end_part;
    shard_of_.push_back(static_cast<std::uint32_t>(shards_.size() - 1));
  }
  const double all_unobserved = std::max(std::accumulate(unobserved_.begin(), unobserved_.end(), 0.0), 1.0);
  for (double& share : sizes_) share /= total;
  for (double& share : unobserved_) share /= all_unobserved;
}

std::vector<std::vector<Dyad>> Shards::split(const Model& model, std::span<const Dyad> ties) const {
  std::vector<std::vector<Dyad>> by_shard(shards_.size());
  for (const Dyad tie : ties) by_shard[shard_of_[model.parts().part_of(tie.tail)]].push_back(tie);
  return by_shard;
}

Taper relative_taper(const Model& model, Taper taper, std::span<const double> coefficients) {
  if (!taper.active()) return taper;
  // Without unobserved dyads, the centre is the observed statistics.
  const std::vector<double> observed =
      model.network().missing.empty() ? taper.centre : model.statistics(model.ties(), coefficients);
  std::ranges::transform(taper.centre, observed, taper.centre.begin(), std::minus());
  return taper;
}

Taper factor_taper(const Model& factor, Taper relative, double share, std::span<const double> coefficients) {
  if (!relative.active()) return relative;
  std::ranges::transform(relative.centre, factor.statistics(factor.ties(), coefficients), relative.centre.begin(),
                         [&](double excess, double observed) { return observed + (share * excess); });
  return relative;
}

}  // namespace ergmpi
