#pragma once

#include <span>

#include "engine/sampling/chain_state.hpp"
#include "engine/sampling/dice.hpp"

namespace ergmpi {

struct Toggle {
  Dyad dyad;
  bool tied;  ///< beforehand
};

/// Accepts all of the toggles, which are of distinct dyads, or none.
inline bool try_toggles(std::span<const Toggle> toggles, double hastings, ChainState& state, Random& random) {
  const auto [last, last_tied] = toggles.back();
  const auto earlier = toggles.first(toggles.size() - 1);
  double log_ratio = 0;
  for (const auto& [dyad, tied] : earlier) log_ratio += state.toggle(dyad, tied);
  if (accept(log_ratio + state.weigh(last, last_tied), hastings, random)) {
    state.commit(last, last_tied);
    return true;
  }
  for (const auto& [dyad, tied] : earlier) state.toggle(dyad, !tied);
  return false;
}

}  // namespace ergmpi
