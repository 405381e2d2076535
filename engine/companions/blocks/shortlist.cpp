#include "engine/companions/blocks/shortlist.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

namespace ergmpi {
namespace {

/// The first tie in an empty cell costs as much as it would in a cell that held 1/e of one.
float log_share(double count, double exposure) {
  constexpr double least = 1 / std::numbers::e;
  return std::log(static_cast<float>(std::max(count, least) / std::max(exposure, 1.0)));
}

}  // namespace

Shortlist::Shortlist(const BlockState& state) : state_(&state), ties_to_(state.blocks()) {
  const BlockData& data = state.data();
  const Block blocks = state.blocks();
  log_sizes_.fill(Eigen::ArrayXf::Constant(blocks, -std::numeric_limits<float>::infinity()));
  for (Block block = 0; block < blocks; ++block) log_sizes_[state.mode(block)][block] = log_share(state.size(block), 1);
  for (std::size_t side = 0; side < data.sides(); ++side) {
    per_weight_[side].setZero(blocks);
    per_tie_[side].resize(blocks, blocks);
    for (Block partner = 0; partner < blocks; ++partner) {
      const std::span<const BlockCell> cells = state.row(partner, data.opposite(side));
      const auto partners = static_cast<float>(state.weight(partner, data.opposite(side)));
      for (Block block = 0; block < blocks; ++block) {
        const auto [ties, exposure] = cells[block];
        per_tie_[side](block, partner) = log_share(ties, exposure);
        if (ties == 0) continue;
        const bool as_poisson = data.degree_corrected() || ties < 1e-3 * exposure;
        const float untied = as_poisson ? static_cast<float>(-ties / exposure) : log_share(exposure - ties, exposure);
        per_weight_[side][block] += partners * untied;
        if (!as_poisson) per_tie_[side](block, partner) -= untied;
      }
    }
  }
}

std::span<const Block> Shortlist::for_actor(Actor actor, std::size_t most, double margin) {
  const BlockData& data = state_->data();
  const Partition& block_of = state_->partition();
  scores_ = log_sizes_[data.mode(actor)];
  for (std::size_t side = 0; side < data.sides(); ++side) {
    scores_ += static_cast<float>(data.weight(actor, side) * data.share_observed(actor, side)) * per_weight_[side];
    const std::span<const Actor> partners = data.ties().neighbours(actor, static_cast<Side>(side));
    for (const Actor partner : partners) ++ties_to_[block_of[partner]];
    for (const Actor partner : partners) {
      const float ties = std::exchange(ties_to_[block_of[partner]], 0);
      if (ties > 0) scores_ += ties * per_tie_[side].col(block_of[partner]);
    }
  }
  return best_rivals(block_of[actor], most, margin);
}

std::span<const Block> Shortlist::for_block(Block block, std::size_t most) {
  scores_ = log_sizes_[state_->mode(block)];
  for (std::size_t side = 0; side < state_->data().sides(); ++side) {
    scores_ += static_cast<float>(state_->weight(block, side)) * per_weight_[side];
    const std::span<const BlockCell> cells = state_->row(block, side);
    for (Block partner = 0; partner < cells.size(); ++partner) {
      if (cells[partner].ties > 0) scores_ += static_cast<float>(cells[partner].ties) * per_tie_[side].col(partner);
    }
  }
  return best_rivals(block, most, HUGE_VAL);
}

std::span<const Block> Shortlist::best_rivals(Block own, std::size_t most, double margin) {
  const float bar = scores_[own] - static_cast<float>(margin);
  rivals_.clear();
  for (Block block = 0; block < scores_.size(); ++block) {
    if (scores_[block] > bar && block != own) rivals_.push_back(block);
  }
  const auto kept = static_cast<std::ptrdiff_t>(std::min(most, rivals_.size()));
  std::ranges::partial_sort(rivals_, rivals_.begin() + kept, {},
                            [&](Block block) { return std::pair(-scores_[block], block); });
  return std::span(rivals_).first(kept);
}

}  // namespace ergmpi
