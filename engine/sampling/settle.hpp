#pragma once

#include <cstdint>

#include "engine/sampling/chain_group.hpp"

namespace ergmpi {

/// The last window of a burn-in.
struct Settled {
  Draws draws;
  std::uint64_t interval = 0;
  double autocorrelation_time = 0;  ///< the proposals that one effective draw of the slowest statistic takes
  bool mixed = false;               ///< false if the chains ran away, or were still drifting or apart at the limit
};

struct SettleOptions {
  double effective_draws = 24;  ///< wanted in the last window
  double expected_time = 0;     ///< a guess at the autocorrelation time, if there is one
  double patience = 1;          ///< scales the longest window to try
  std::size_t least_draws = 0;  ///< over all chains
};

/// The proposals in which a chain must show that it mixes.
double longest_window(const Model& model, const ChainGroup& group);

/// Burns in over growing windows until one shows no drift and enough effective draws. Tunes the moves as it goes.
Settled settle(const Shared<Model>& model, Team& team, ChainGroup& group, const SettleOptions& options,
               const Watchers& watchers = {});

}  // namespace ergmpi
