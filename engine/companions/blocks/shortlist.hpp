#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/companions/blocks/block_state.hpp"

namespace ergmpi {

/// Finds the few blocks that are worth an exact look. With the rates held as they were at its construction, the fit of
/// an actor to every block is one row of a table for each block that it has ties with, and needs no logarithm.
class Shortlist {
 public:
  explicit Shortlist(const BlockState& state);

  /// At most `most` other blocks, the best first, that fit the actor no more than `margin` worse than its own.
  std::span<const Block> for_actor(Actor actor, std::size_t most, double margin);
  /// The other blocks whose rates suit this one's actors best.
  std::span<const Block> for_block(Block block, std::size_t most);

 private:
  std::span<const Block> best_rivals(Block own, std::size_t most, double margin);

  const BlockState* state_;
  std::array<Eigen::ArrayXf, 2> log_sizes_;   ///< by mode; minus infinity for the blocks of the other
  std::array<Eigen::ArrayXf, 2> per_weight_;  ///< by side: the log-likelihood of having no ties
  std::array<Eigen::ArrayXXf, 2> per_tie_;    ///< by side, as (candidate, partner's block): what a tie adds to that
  Eigen::ArrayXf scores_;
  std::vector<float> ties_to_;
  std::vector<Block> rivals_;
};

}  // namespace ergmpi
