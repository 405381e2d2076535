#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/sampling/move_tally.hpp"

namespace ergmpi {

/// Deals a chain's proposals out among its moves. Turns are long enough for the processor to learn a move's branches,
/// and short beside the time that a network of so many ties takes to change.
class Turns {
 public:
  /// `shares` hold at equal rates of acceptance, and `history` has the rates so far.
  Turns(std::span<const double> shares, const MoveTally& history, double ties);

  /// Makes that many proposals, or fewer once `should_stop()`, and returns how many. `run(move, count)` makes a move's
  /// and returns how many were accepted.
  std::uint64_t take(std::uint64_t proposals, MoveTally& tally, const auto& should_stop, const auto& run) {
    tally.moves.resize(lengths_.size());
    std::uint64_t made = 0;
    while (made < proposals && !should_stop()) {
      if (left_in_turn_ == 0) {
        turn_ = (turn_ + 1) % lengths_.size();
        left_in_turn_ = lengths_[turn_];
      }
      const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(left_in_turn_, proposals - made));
      tally.moves[turn_].accepted += run(turn_, count);
      tally.moves[turn_].proposed += count;
      left_in_turn_ -= count;
      made += count;
    }
    return made;
  }

 private:
  std::vector<std::uint32_t> lengths_;
  std::size_t turn_;
  std::uint32_t left_in_turn_ = 0;
};

}  // namespace ergmpi
