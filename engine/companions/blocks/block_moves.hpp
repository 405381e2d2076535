#pragma once

#include "engine/companions/blocks/block_state.hpp"

// The ways in which the search changes a partition.

namespace ergmpi {

/// Moves one actor at a time to a block where the ICL is higher, in sweeps, until one gains no more than `tolerance`.
/// No block is emptied.
void refine(BlockState& state, double tolerance, Random& random);

/// The same moves, but some that lose are taken too, in so many sweeps while the temperature falls towards 0.
void anneal(BlockState& state, double temperature, int sweeps, Random& random);

/// Merges at least one pair of blocks and at most `most`: those that raise the ICL, or else those that lower it least.
/// There must be a mode with two blocks.
BlockState merge_blocks(const BlockState& state, std::size_t most);

/// Splits up to `most` random blocks in two, each along a leading principal component of its actors' ties.
BlockState split_blocks(const BlockState& state, std::size_t most, Random& random);

}  // namespace ergmpi
