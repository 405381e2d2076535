#include "engine/companions/blocks/block_search.hpp"

#include <algorithm>

#include "engine/companions/blocks/block_moves.hpp"

namespace ergmpi {
namespace {

class SearchRound {
 public:
  SearchRound(const BlockData& data, const BlockRange& range, BlockSearch& search, Seed seed)
      : data_(data), range_(range), search_(search), random_(seed), state_(data, starting_partition()) {
    settle();
  }

  /// Splits and mergers cannot move a few actors together from each of several blocks, but this can.
  void heat() {
    constexpr double highest_temperature = 12;
    constexpr int sweeps = 8;
    anneal(state_, highest_temperature * random_.uniform(), sweeps, random_);
    settle();
  }

  void grow() {
    const bool first = search_.rounds == 0;
    const std::size_t ceiling = std::min<std::size_t>(data_.shape().actors, range_.most + 2 + (range_.most / 2));
    do {
      const std::size_t before = state_.blocks();
      const std::size_t wanted = first ? before : 1 + (before / 4) + random_.below(before);
      state_ = split_blocks(state_, std::min(wanted, ceiling - before), random_);
      settle();
      if (state_.blocks() == before) return;
    } while (state_.blocks() < std::min(ceiling, first ? too_many() : 0));
  }

  void shrink() {
    while (state_.blocks() > too_few()) {
      const std::size_t blocks = state_.blocks();
      const std::size_t stride = range_.every && blocks <= range_.most ? 1 : 1 + (blocks / 8);
      const std::size_t stop = blocks > range_.most ? range_.most : range_.fewest;
      state_ = merge_blocks(state_, std::min(stride, blocks - stop));
      settle();
    }
  }

 private:
  [[nodiscard]] Partition starting_partition() const {
    Partition partition = search_.best;
    for (auto actor = static_cast<Actor>(partition.size()); actor < data_.shape().actors; ++actor) {
      partition.push_back(static_cast<Block>(data_.mode(actor)));
    }
    return partition;
  }

  [[nodiscard]] std::size_t too_many() const {
    return range_.every ? range_.most + 2 : std::max<std::size_t>(8, 2 * best_blocks_);
  }
  [[nodiscard]] std::size_t too_few() const {
    const bool whole_curve = range_.every || (search_.rounds == 0 && best_blocks_ < 20);
    const std::size_t below_best = best_blocks_ - std::min<std::size_t>(best_blocks_, 2);
    return std::max(range_.fewest, whole_curve ? 0 : below_best);
  }

  void settle() {
    refine(state_, 1e-3 * data_.ties().tie_count(), random_);
    const std::size_t blocks = state_.blocks();
    if (blocks < range_.fewest || blocks > range_.most) return;
    const double icl = state_.icl();
    std::vector<double>& curve = search_.icl_by_blocks;
    curve.resize(std::max(curve.size(), blocks + 1), -HUGE_VAL);
    curve[blocks] = std::max(curve[blocks], icl);
    if (icl < search_.loglik) return;
    search_.best = state_.partition();
    search_.loglik = icl;
    best_blocks_ = blocks;
  }

  const BlockData& data_;
  const BlockRange& range_;
  BlockSearch& search_;
  Random random_;
  BlockState state_;
  std::size_t best_blocks_ = state_.blocks();
};

}  // namespace

void BlockSearch::advance(const BlockData& data, const BlockRange& range, Seed seed) {
  const double before = loglik;
  SearchRound round(data, range, *this, seed.then(rounds));
  if (rounds > 0) round.heat();
  round.grow();
  round.shrink();
  ++rounds;
  rounds_without_gain = loglik > before + 1e-6 ? 0 : rounds_without_gain + 1;
}

bool BlockSearch::finished() const {
  constexpr std::size_t most_rounds = 24;
  constexpr std::size_t patience = 12;
  return rounds == most_rounds || rounds_without_gain == patience;
}

}  // namespace ergmpi
