#pragma once

#include <memory>

#include "engine/sampling/move.hpp"
#include "engine/sampling/move_tally.hpp"

namespace ergmpi {

/// Whether the adjacency matrix has few enough words beside the ties.
bool suits_scan(const Model& model);

/// Sweeps the adjacency matrix row by row. It proposes to remove every tie, and to add each other dyad with a chance
/// that depends on its baseline odds and its surroundings. Dyads that it does not propose cost a bit each.
///
/// A scan mixes in about half the toggles that random picks need, since no tie is spared by luck.
/// `tally` must outlive the move.
std::unique_ptr<Move> scan_move(const ChainState& state, const ScanTally& history, ScanTally& tally);

}  // namespace ergmpi
