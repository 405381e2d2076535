#pragma once

#include <cstddef>
#include <vector>

#include "engine/companions/blocks/block_state.hpp"

namespace ergmpi {

/// The numbers of blocks from which one is chosen.
struct BlockRange {
  std::size_t fewest = 1;
  std::size_t most = 1;
  bool every = false;  ///< whether to visit each, rather than follow the ICL in strides

  void serialize(auto& archive) { archive(fewest, most, every); }
};

/// One start. Each round splits blocks until there are too many, and then merges them until there are too few, refining
/// at every step. The first sets out from a single block and the others from the best partition so far, annealed.
struct BlockSearch {
  Partition best;
  double loglik = -HUGE_VAL;          ///< the ICL of `best`, under the name that `BestOfStarts` knows
  std::vector<double> icl_by_blocks;  ///< the highest seen with 0, 1, 2, ... blocks; minus infinity if none was
  std::size_t rounds = 0;
  std::size_t rounds_without_gain = 0;

  void advance(const BlockData& data, const BlockRange& range, Seed seed);
  [[nodiscard]] bool finished() const;

  void serialize(auto& archive) { archive(best, loglik, icl_by_blocks, rounds, rounds_without_gain); }
};

}  // namespace ergmpi
