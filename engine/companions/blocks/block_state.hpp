#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/clustering/partitions.hpp"
#include "engine/companions/blocks/block_data.hpp"

namespace ergmpi {

using Block = std::uint32_t;

/// A partition with the cells between its blocks, from which its ICL follows, and the exact change in that from a
/// move or a merger. Each change takes time in proportion to the number of blocks.
class BlockState {
 public:
  /// One actor's dyads with the others in each block, by side.
  using Dyads = std::array<std::vector<BlockCell>, 2>;

  /// Numbers the blocks by their first members. A block must not hold both modes.
  BlockState(const BlockData& data, Partition partition);

  [[nodiscard]] const BlockData& data() const { return *data_; }
  [[nodiscard]] const Partition& partition() const { return block_of_; }
  [[nodiscard]] Block blocks() const { return static_cast<Block>(sizes_.size()); }
  [[nodiscard]] double size(Block block) const { return sizes_[block]; }
  [[nodiscard]] std::size_t mode(Block block) const { return modes_[block]; }
  [[nodiscard]] double weight(Block block, std::size_t side) const { return weights_[side][block]; }
  /// The cells from the block (side 0) or to it. Within a block, an undirected dyad counts twice.
  [[nodiscard]] std::span<const BlockCell> row(Block block, std::size_t side) const {
    return {&cells_[side][std::size_t{block} * blocks()], blocks()};
  }

  /// Of the ties and the partition together, at the best shares and rates.
  [[nodiscard]] double loglik() const;
  /// The integrated classification likelihood of Daudin, Picard and Robin (2008).
  [[nodiscard]] double icl() const { return loglik() - data_->penalty(blocks_in_mode_); }

  void gather(Actor actor, Dyads& dyads) const;
  /// A move changes the log-likelihood by the sum of these two, of which the first serves for every destination.
  [[nodiscard]] double gain_of_leaving(Actor actor, const Dyads& dyads) const;
  [[nodiscard]] double gain_of_joining(Actor actor, const Dyads& dyads, Block to) const;
  /// The actor must not be alone in its block.
  void move(Actor actor, const Dyads& dyads, Block to);

  /// In the ICL.
  [[nodiscard]] double gain_of_merging(Block a, Block b) const;

 private:
  [[nodiscard]] double change(BlockCell from, BlockCell to) const { return data_->loglik(to) - data_->loglik(from); }
  /// Of the cells within a block, where an undirected dyad counts twice.
  [[nodiscard]] double within_change(BlockCell from, BlockCell to) const {
    return change(from, to) * static_cast<double>(data_->sides()) / 2;
  }
  BlockCell& cell(std::size_t side, Block block, Block other) {
    return cells_[side][std::size_t{block} * blocks() + other];
  }
  void count_cells(std::size_t side);

  const BlockData* data_;
  Partition block_of_;
  std::vector<double> sizes_;
  std::vector<std::size_t> modes_;
  std::array<std::size_t, 2> blocks_in_mode_{};
  std::array<std::vector<double>, 2> weights_;
  std::array<std::vector<BlockCell>, 2> cells_;
};

}  // namespace ergmpi
