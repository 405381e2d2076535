#include "engine/companions/blocks/block_networks.hpp"

#include <algorithm>

namespace ergmpi {
namespace {

/// Skips ahead at the chance of the last head that was tried, and thins to that of the next, which is no higher.
void draw_heads(std::span<const Actor> heads, auto chance_of, Random& random, auto add) {
  double bound = chance_of(heads.front());
  for (std::size_t at = 0; at < heads.size() && bound > 0; ++at) {
    const double skipped = bound < 1 ? std::log(1 - random.uniform()) / std::log1p(-bound) : 0;
    if (skipped >= static_cast<double>(heads.size() - at)) return;
    at += static_cast<std::size_t>(skipped);
    const double chance = chance_of(heads[at]);
    if (random.uniform() * bound < chance) add(heads[at]);
    bound = chance;
  }
}

}  // namespace

std::vector<Dyad> draw_block_network(const BlockState& state, Random& random) {
  const BlockData& data = state.data();
  const auto head_weight = [&](Actor actor) { return data.weight(actor, data.opposite(0)); };
  std::vector<std::vector<Actor>> members = members_of_groups(state.partition(), state.blocks());
  for (std::vector<Actor>& block : members) std::ranges::stable_sort(block, std::greater{}, head_weight);

  std::vector<Dyad> ties;
  for (Actor tail = 0; tail < data.shape().actors; ++tail) {
    const std::span<const BlockCell> cells = state.row(state.partition()[tail], 0);
    for (Block block = 0; block < state.blocks(); ++block) {
      if (cells[block].ties == 0) continue;
      const double rate = cells[block].rate() * data.weight(tail, 0);
      draw_heads(
          members[block], [&](Actor head) { return std::min(1.0, rate * head_weight(head)); }, random,
          [&](Actor head) {
            if (data.shape().directed ? head != tail : head > tail) ties.push_back({tail, head});
          });
    }
  }
  std::ranges::sort(ties);
  return ties;
}

}  // namespace ergmpi
