#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/sampling/move_tally.hpp"
#include "engine/sampling/target.hpp"

namespace ergmpi {

/// Chains with one target, as the coordinator keeps them between rounds. Each is only its ties, so any worker can
/// take it further.
struct ChainGroup {
  Target target;
  Seed seed;
  std::vector<TieList> networks;
  std::uint32_t tie_limit = ~std::uint32_t{0};  ///< a chain that exceeds it has run away
  MoveTally tuning;                             ///< shares the proposals among the moves; see `retune`

  MoveTally tally;
  std::uint64_t proposals = 0;
  std::uint64_t legs = 0;
  bool ran_away = false;

  /// Chains that start at the observed network.
  ChainGroup(const Model& model, Target aim, Seed stream, std::size_t chains);

  [[nodiscard]] std::size_t size() const { return networks.size(); }
  void restart_at(const TieList& ties);
  /// Adopts the tally since the last call. Never called within a sample, which needs one fixed kernel.
  void retune();
};

/// What each chain of a group is to do next.
struct Schedule {
  std::uint64_t burnin = 0;
  std::uint64_t interval = 1;
  std::size_t draws = 0;
};

struct Watchers {
  std::function<void(double done)> progress;
  NetworkSink networks;  ///< for one group only
};

/// Runs every group on its schedule, all at once, and returns their draws. A group that runs away returns none.
std::vector<Draws> run_groups(const Shared<Model>& model, Team& team, std::span<ChainGroup> groups,
                              std::span<const Schedule> schedules, const Watchers& watchers = {});

Draws run_group(const Shared<Model>& model, Team& team, ChainGroup& group, Schedule schedule,
                const Watchers& watchers = {});

/// The proposals in which the group's chains visit each of their free ties about once.
double sweep_length(const Model& model, const ChainGroup& group);

/// More ties than a model that suits the observed network would ever draw.
std::uint32_t runaway_tie_count(const Model& model);

}  // namespace ergmpi
