#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/sampling/chain_state.hpp"
#include "engine/sampling/move_tally.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

/// One kind of Metropolis-Hastings proposal. Each leaves the target invariant, so a chain may take them in turns.
class Move {
 public:
  virtual ~Move() = default;

  /// Makes that many proposals and returns how many were accepted.
  virtual std::uint32_t run(ChainState& state, Random& random, std::uint32_t proposals) = 0;
};

struct WeightedMove {
  std::unique_ptr<Move> move;
  double share;  ///< of the proposals, relative to the other moves, at equal rates of acceptance
};

/// The moves that suit the state's model and constraints. Together they reach the whole sample space.
/// The list depends on the model and on `Target::impute` alone. A scan learns from `history` and adds to `tally`.
std::vector<WeightedMove> choose_moves(ChainState& state, const ScanTally& history, ScanTally& tally);

/// Whether shared partners matter to the model.
bool closes_paths(const Model& model);

}  // namespace ergmpi
