#pragma once

#include <cstdint>
#include <vector>

#include "engine/sampling/move.hpp"
#include "engine/sampling/turns.hpp"

namespace ergmpi {

/// A running Markov chain: a state, the moves that change it, and a random stream.
class Chain {
 public:
  /// `history` is the tally of earlier chains of this model, by which the moves share the proposals; it may be empty.
  Chain(const Model& model, const Target& target, std::vector<Dyad> ties, Seed seed, const MoveTally& history = {});

  /// Makes that many proposals, but stops soon after the network exceeds `tie_limit`. Returns how many it made.
  std::uint64_t advance(std::uint64_t proposals, std::uint32_t tie_limit = ~std::uint32_t{0});
  [[nodiscard]] bool exceeds(std::uint32_t tie_limit) const { return state_.graph().tie_count() > tie_limit; }

  [[nodiscard]] const ChainState& state() const { return state_; }
  [[nodiscard]] TieList ties() const { return {{state_.graph().ties().begin(), state_.graph().ties().end()}}; }
  [[nodiscard]] const MoveTally& tally() const { return tally_; }

 private:
  ChainState state_;
  MoveTally tally_;
  std::vector<WeightedMove> moves_;
  Turns turns_;
  Random random_;
};

}  // namespace ergmpi
