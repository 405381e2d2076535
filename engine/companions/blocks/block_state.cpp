#include "engine/companions/blocks/block_state.hpp"

#include <algorithm>
#include <utility>

namespace ergmpi {

BlockState::BlockState(const BlockData& data, Partition partition) : data_(&data), block_of_(std::move(partition)) {
  constexpr Block unseen = ~Block{0};
  std::vector<Block> renumbered(std::ranges::max(block_of_) + 1, unseen);
  for (Actor actor = 0; actor < block_of_.size(); ++actor) {
    Block& block = renumbered[block_of_[actor]];
    if (block == unseen) {
      block = blocks();
      sizes_.push_back(0);
      ++blocks_in_mode_[modes_.emplace_back(data.mode(actor))];
    }
    block_of_[actor] = block;
    ++sizes_[block];
  }
  for (std::size_t side = 0; side < data.sides(); ++side) {
    weights_[side].resize(blocks());
    for (Actor actor = 0; actor < block_of_.size(); ++actor)
      weights_[side][block_of_[actor]] += data.weight(actor, side);
  }
  for (std::size_t side = 0; side < data.sides(); ++side) count_cells(side);
}

void BlockState::count_cells(std::size_t side) {
  const std::size_t far = data_->opposite(side);
  cells_[side].resize(std::size_t{blocks()} * blocks());
  for (Block block = 0; block < blocks(); ++block) {
    for (Block other = 0; other < blocks(); ++other) {
      cell(side, block, other).exposure = weights_[side][block] * weights_[far][other];
    }
  }
  for (Actor actor = 0; actor < block_of_.size(); ++actor) {
    const Block block = block_of_[actor];
    const double own = data_->weight(actor, side);
    cell(side, block, block).exposure -= own * data_->weight(actor, far);
    for (const Actor other : data_->ties().neighbours(actor, static_cast<Side>(side))) {
      ++cell(side, block, block_of_[other]).ties;
    }
    for (const Actor other : data_->missing().neighbours(actor, static_cast<Side>(side))) {
      cell(side, block, block_of_[other]).exposure -= own * data_->weight(other, far);
    }
  }
}

double BlockState::loglik() const {
  double total = 0;
  for (const BlockCell one : cells_[0]) total += data_->loglik(one);
  total *= static_cast<double>(data_->sides()) / 2;
  for (const double size : sizes_) total += x_log_x(size);
  return total - data_->size_scale() + data_->constant_loglik();
}

void BlockState::gather(Actor actor, Dyads& dyads) const {
  for (std::size_t side = 0; side < data_->sides(); ++side) {
    const std::size_t far = data_->opposite(side);
    const double own = data_->weight(actor, side);
    std::vector<BlockCell>& with = dyads[side];
    with.resize(blocks());
    for (Block block = 0; block < blocks(); ++block) with[block] = {0, own * weights_[far][block]};
    with[block_of_[actor]].exposure -= own * data_->weight(actor, far);
    for (const Actor other : data_->ties().neighbours(actor, static_cast<Side>(side))) ++with[block_of_[other]].ties;
    for (const Actor other : data_->missing().neighbours(actor, static_cast<Side>(side))) {
      with[block_of_[other]].exposure -= own * data_->weight(other, far);
    }
  }
}

double BlockState::gain_of_leaving(Actor actor, const Dyads& dyads) const {
  const Block from = block_of_[actor];
  const BlockCell within = row(from, 0)[from];
  double gain = x_log_x(sizes_[from] - 1) - x_log_x(sizes_[from]) +
                within_change(within, within - dyads[0][from] - dyads[data_->opposite(0)][from]);
  for (std::size_t side = 0; side < data_->sides(); ++side) {
    const std::span<const BlockCell> cells = row(from, side);
    for (Block block = 0; block < blocks(); ++block) {
      if (block != from) gain += change(cells[block], cells[block] - dyads[side][block]);
    }
  }
  return gain;
}

double BlockState::gain_of_joining(Actor actor, const Dyads& dyads, Block to) const {
  const Block from = block_of_[actor];
  const BlockCell within = row(to, 0)[to];
  double gain = x_log_x(sizes_[to] + 1) - x_log_x(sizes_[to]) +
                within_change(within, within + dyads[0][to] + dyads[data_->opposite(0)][to]);
  for (std::size_t side = 0; side < data_->sides(); ++side) {
    const std::span<const BlockCell> cells = row(to, side);
    for (Block block = 0; block < blocks(); ++block) {
      // The cell between the two blocks has just lost the actor's dyads in the other direction.
      const BlockCell before = block == from ? cells[block] - dyads[data_->opposite(side)][to] : cells[block];
      if (block != to) gain += change(before, before + dyads[side][block]);
    }
  }
  return gain;
}

void BlockState::move(Actor actor, const Dyads& dyads, Block to) {
  const Block from = std::exchange(block_of_[actor], to);
  --sizes_[from];
  ++sizes_[to];
  for (std::size_t side = 0; side < data_->sides(); ++side) {
    const std::size_t far = data_->opposite(side);
    weights_[side][from] -= data_->weight(actor, side);
    weights_[side][to] += data_->weight(actor, side);
    for (Block third = 0; third < blocks(); ++third) {
      for (BlockCell* losing : {&cell(side, from, third), &cell(far, third, from)})
        *losing = *losing - dyads[side][third];
      for (BlockCell* gaining : {&cell(side, to, third), &cell(far, third, to)})
        *gaining = *gaining + dyads[side][third];
    }
  }
}

double BlockState::gain_of_merging(Block a, Block b) const {
  BlockCell within;
  double gain = 0;
  for (const BlockCell part : {row(a, 0)[a], row(a, 0)[b], row(b, 0)[a], row(b, 0)[b]}) {
    gain += within_change(part, {});
    within = within + part;
  }
  gain += within_change({}, within);
  for (std::size_t side = 0; side < data_->sides(); ++side) {
    const std::span<const BlockCell> first = row(a, side);
    const std::span<const BlockCell> second = row(b, side);
    for (Block block = 0; block < blocks(); ++block) {
      if (block != a && block != b)
        gain += change(first[block], first[block] + second[block]) - data_->loglik(second[block]);
    }
  }
  std::array<std::size_t, 2> fewer = blocks_in_mode_;
  --fewer[modes_[a]];
  return gain + x_log_x(sizes_[a] + sizes_[b]) - x_log_x(sizes_[a]) - x_log_x(sizes_[b]) +
         data_->penalty(blocks_in_mode_) - data_->penalty(fewer);
}

}  // namespace ergmpi
