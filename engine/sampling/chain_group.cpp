#include "engine/sampling/chain_group.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/parallel/team.hpp"
#include "engine/pooling/pooled_legs.hpp"
#include "engine/sampling/chain.hpp"
#include "engine/support/limits.hpp"
#include "engine/valued/valued_chain.hpp"

namespace ergmpi {
namespace {

struct LegResult {
  TieList ties;
  std::vector<double> statistics;
  std::vector<TieList> networks;
  MoveTally tally;
  std::uint64_t proposals = 0;
  bool ran_away = false;

  void serialize(auto& archive) { archive(ties, statistics, networks, tally, proposals, ran_away); }
};

/// A stretch of one chain, short enough that progress and checkpoints are never far off.
struct Leg {
  Target target;
  TieList ties;
  Seed seed;
  MoveTally tuning;
  std::uint32_t tie_limit = 0;
  Schedule schedule;
  bool keep_networks = false;

  LegResult operator()(const Model& model) const {
    if (model.valued()) return run(ValuedChain(model, target, ties, seed, tuning));
    return run(Chain(model, target, ties.dyads, seed, tuning));
  }

  LegResult run(auto&& chain) const {
    LegResult result;
    result.proposals = chain.advance(schedule.burnin, tie_limit);
    for (std::size_t draw = 0; draw < schedule.draws && !chain.exceeds(tie_limit); ++draw) {
      result.proposals += chain.advance(schedule.interval, tie_limit);
      const std::vector<double>& statistics = chain.state().statistics();
      result.statistics.insert(result.statistics.end(), statistics.begin(), statistics.end());
      if (keep_networks) result.networks.emplace_back(chain.ties()).sort();
    }
    result.ties = chain.ties();
    result.ran_away = chain.exceeds(tie_limit);
    result.tally = chain.tally();
    return result;
  }

  void serialize(auto& archive) {
    archive(target, ties, seed, tuning, tie_limit, schedule.burnin, schedule.interval, schedule.draws, keep_networks);
  }
};

double length_of(const Schedule& schedule) {
  return static_cast<double>(schedule.burnin) +
         (static_cast<double>(schedule.interval) * static_cast<double>(schedule.draws));
}

/// Cuts the next leg off the schedule. Its length depends on the model and the chains alone, since the bits do.
Schedule next_leg(const Model& model, const ChainGroup& group, Schedule& left, bool keep_networks) {
  constexpr std::uint64_t ties_kept_per_round = 4'000'000;
  const std::uint64_t size = model.shape().actors + group.networks.front().dyads.size();
  const std::uint64_t longest = std::max<std::uint64_t>(8'000'000, 12 * size);
  Schedule leg{std::min(left.burnin, longest), left.interval, 0};
  left.burnin -= leg.burnin;
  if (left.burnin > 0) return leg;
  leg.draws = std::min<std::size_t>(left.draws, std::max<std::uint64_t>(1, (longest - leg.burnin) / left.interval));
  if (keep_networks) {
    leg.draws =
        std::min<std::size_t>(leg.draws, 1 + (ties_kept_per_round / size / std::min<std::size_t>(group.size(), 16)));
  }
  left.draws -= leg.draws;
  return leg;
}

/// The networks of one round, draw by draw.
std::vector<TieList> interleave(std::vector<std::vector<TieList>>& by_chain) {
  std::vector<TieList> networks;
  for (std::size_t draw = 0; draw < by_chain.front().size(); ++draw) {
    for (auto& chain : by_chain) networks.push_back(std::move(chain[draw]));
  }
  return networks;
}

/// Takes every group that has work left one leg further.
void run_round(const Shared<Model>& model, Team& team, std::span<ChainGroup> groups, std::span<Schedule> left,
               std::span<Draws> draws, const NetworkSink& sink) {
  std::vector<std::size_t> longest_first(groups.size());  // so that the workers finish together
  std::iota(longest_first.begin(), longest_first.end(), 0);
  std::ranges::sort(longest_first, {}, [&](std::size_t index) { return std::pair(-length_of(left[index]), index); });

  std::vector<Leg> legs;
  std::vector<std::pair<std::size_t, std::size_t>> owners;
  for (const std::size_t index : longest_first) {
    ChainGroup& group = groups[index];
    if (length_of(left[index]) == 0) continue;
    const Schedule schedule = next_leg(*model, group, left[index], static_cast<bool>(sink));
    const Seed seed = group.seed.then(group.legs++);
    for (std::size_t chain = 0; chain < group.size(); ++chain) {
      legs.push_back({group.target, std::move(group.networks[chain]), seed.then(chain), group.tuning, group.tie_limit,
                      schedule, static_cast<bool>(sink)});
      owners.emplace_back(index, chain);
    }
  }
  std::vector<std::vector<TieList>> kept;
  const auto take = [&](std::size_t task, LegResult result) {
    const auto [index, chain] = owners[task];
    ChainGroup& group = groups[index];
    group.ran_away = group.ran_away || result.ran_away || result.ties.dyads.size() > group.tie_limit;
    group.networks[chain] = std::move(result.ties);
    group.tally.add(result.tally);
    group.proposals += result.proposals;
    std::vector<double>& statistics = draws[index].chains[chain];
    statistics.insert(statistics.end(), result.statistics.begin(), result.statistics.end());
    kept.push_back(std::move(result.networks));
  };
  if (model->pooled()) {
    farm_pooled_legs(model, team, legs, take);
  } else {
    team.farm(model, legs.size(), [&](std::size_t task) { return std::move(legs[task]); }, take);
  }
  if (sink && !groups.front().ran_away && !kept.front().empty()) sink(interleave(kept));
}

}  // namespace

ChainGroup::ChainGroup(const Model& model, Target aim, Seed stream, std::size_t chains)
    : target(std::move(aim)), seed(stream) {
  require_memory(2.0 * sizeof(Dyad) * static_cast<double>(chains) * static_cast<double>(model.ties().size() + 64),
                 "So many chains");
  networks.assign(chains, model.observed());
}

void ChainGroup::restart_at(const TieList& ties) {
  networks.assign(size(), ties);
  ran_away = false;
}

void ChainGroup::retune() {
  if (!tally.moves.empty() || !tally.parts.empty()) tuning = std::exchange(tally, {});
}

std::vector<Draws> run_groups(const Shared<Model>& model, Team& team, std::span<ChainGroup> groups,
                              std::span<const Schedule> schedules, const Watchers& watchers) {
  std::vector<Schedule> left(schedules.begin(), schedules.end());
  std::vector<Draws> draws;
  for (const ChainGroup& group : groups)
    draws.push_back({model->size(), std::vector<std::vector<double>>(group.size())});
  const auto work_left = [&] {
    double work = 0;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      if (groups[index].ran_away) {
        left[index] = {};
        draws[index].chains.assign(groups[index].size(), {});
      }
      work += length_of(left[index]);
    }
    return work;
  };
  for (const double work = work_left(); work_left() > 0;) {
    run_round(model, team, groups, left, draws, watchers.networks);
    if (watchers.progress) watchers.progress(1 - (work_left() / work));
  }
  return draws;
}

Draws run_group(const Shared<Model>& model, Team& team, ChainGroup& group, Schedule schedule,
                const Watchers& watchers) {
  return std::move(run_groups(model, team, {&group, 1}, {&schedule, 1}, watchers).front());
}

double sweep_length(const Model& model, const ChainGroup& group) {
  double ties = 0;
  for (const auto& network : group.networks) ties += static_cast<double>(network.dyads.size());
  ties /= static_cast<double>(group.size());
  if (group.target.impute) return std::min(ties, static_cast<double>(model.network().missing.size())) + 8;
  return ties + (model.shape().actors / 4.0) + 8;
}

std::uint32_t runaway_tie_count(const Model& model) {
  const auto ties = static_cast<double>(model.ties().size());
  const auto unobserved = static_cast<double>(model.network().missing.size());
  const double scaled_up = ties / std::max(1 - (unobserved / dyads_within_parts(model.network())), 0.01);
  return static_cast<std::uint32_t>(std::min((4 * scaled_up) + 200, 4e9));
}

}  // namespace ergmpi
