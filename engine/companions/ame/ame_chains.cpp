#include "engine/companions/ame/ame_chains.hpp"

#include <fmt/format.h>

#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

struct LegResult {
  AmeState state;
  std::vector<double> scalars;
  std::vector<AmeParameters> points;

  void serialize(auto& archive) { archive(state, scalars, points); }
};

struct RunLeg {
  AmeState state;
  Seed seed;
  std::uint64_t until = 0;
  std::uint64_t interval = 1;
  std::uint64_t spacing = 1;

  LegResult operator()(const AmeData& data) const {
    AmeGibbs chain(data, state, seed);
    const AmeParameters& now = chain.parameters();
    LegResult result;
    while (now.sweep < until) {
      chain.sweep();
      if (now.sweep % interval == 0) now.append_scalars(data, result.scalars);
      if (now.sweep % spacing == 0) result.points.push_back(now);
    }
    result.state = chain.take_state();
    return result;
  }
  void serialize(auto& archive) { archive(state, seed, until, interval, spacing); }
};

}  // namespace

AmeChains::AmeChains(const Shared<AmeData>& data, const AmeOptions& options, double most_draws, Team& team)
    : data_(data), seed_(options.seed.then("sweeps")), team_(team) {
  const auto chains = static_cast<double>(options.chains);
  const double length = std::min(std::max(500.0, most_draws / chains), static_cast<double>(options.most_sweeps));
  draws_.statistics = data->model.size() + data->variance_names().size();
  const double latent = data->directed() ? 4 * data->pairs() : 0;
  require_memory(chains * sizeof(double) * ((3 * length * static_cast<double>(draws_.statistics)) + latent),
                 fmt::format("{} chains at this --precision", chains));
  most_draws_ = static_cast<std::uint64_t>(length);
  most_points_ = std::max<std::uint64_t>(4, std::max<std::uint64_t>(1200, 3 * options.checks) / options.chains);
  states_.resize(options.chains);
  draws_.chains.resize(options.chains);
}

void AmeChains::run_to(std::uint64_t sweeps, Observer& observer) {
  for (; sweeps / interval_ > most_draws_; interval_ *= 2) draws_.thin(2);
  while (sweeps / spacing_ > most_points_) spacing_ *= 2;
  const auto leg = static_cast<std::uint64_t>(std::max(100.0, 2e7 / data_->pairs()));  // a checkpoint needs an end
  while (sweeps_ < sweeps) {
    const std::uint64_t until = std::min(sweeps, sweeps_ + leg);
    team_.farm(
        data_, states_.size(),
        [&](std::size_t chain) {
          return RunLeg{std::move(states_[chain]), seed_.then(chain).then(sweeps_), until, interval_, spacing_};
        },
        [&](std::size_t chain, LegResult result) {
          states_[chain] = std::move(result.state);
          draws_.chains[chain].insert(draws_.chains[chain].end(), result.scalars.begin(), result.scalars.end());
          std::ranges::move(result.points, std::back_inserter(points_));
        });
    sweeps_ = until;
    std::erase_if(points_, [&](const auto& point) { return point.sweep <= sweeps / 5 || point.sweep % spacing_ != 0; });
    observer.progress(fmt::format("Sampling to {} sweeps", sweeps),
                      static_cast<double>(until) / static_cast<double>(sweeps));
  }
}

Draws AmeChains::draws() const {
  const auto burnt = static_cast<std::ptrdiff_t>(burnin() / interval_ * draws_.statistics);
  Draws kept{draws_.statistics, {}};
  for (const std::vector<double>& chain : draws_.chains) kept.chains.emplace_back(chain.begin() + burnt, chain.end());
  return kept;
}

}  // namespace ergmpi
