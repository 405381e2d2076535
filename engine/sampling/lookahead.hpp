#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "engine/sampling/chain_state.hpp"
#include "engine/sampling/dice.hpp"

// A proposal on a large network waits for a dozen reads from main memory, most of which depend on one another.
// Drawing the random choices a batch ahead lets the reads of a whole batch overlap.

namespace ergmpi {

inline constexpr std::size_t lookahead = 32;

/// Dyads from `Births`, which do not depend on the network.
template <class Births>
class BirthsAhead {
 public:
  Dyad next(const Births& births, const ChainState& state, Random& random) {
    if (taken_ == lookahead) [[unlikely]] {
      for (Dyad& dyad : dyads_) dyad = births.draw(random);
      if (state.is_large()) state.prefetch(dyads_);
      taken_ = 0;
    }
    return dyads_[taken_++];
  }

 private:
  std::array<Dyad, lookahead> dyads_{};
  std::size_t taken_ = lookahead;
};

/// A uniform tie, by its place in the graph's list, with a random word for whatever follows from it.
struct TiePick {
  std::uint32_t index = 0;
  std::uint64_t word = 0;
};

/// Uniform picks among the ties from `first` on. They are drawn from a range with room for the list to grow, and those
/// that fall beyond it when their turn comes are passed over.
class TiesAhead {
 public:
  /// There must be such a tie. `follow(pick)`, unless null, guesses a dyad that the pick will lead to.
  TiePick next(const ChainState& state, std::uint32_t first, Random& random, auto follow) {
    const std::uint32_t ties = state.graph().tie_count();
    if (!state.is_large() || ties - first < 64 * lookahead) return draw(first, ties, random);
    for (;;) {
      if (taken_ == lookahead || ties > end_) refill(state, first, random, follow);
      if (const TiePick pick = picks_[taken_++]; pick.index < ties) return pick;
    }
  }

 private:
  static TiePick draw(std::uint32_t first, std::uint32_t end, Random& random) {
    const auto index = static_cast<std::uint32_t>(first + random.below(end - first));
    return {index, random()};
  }

  [[gnu::noinline, gnu::flatten]] void refill(const ChainState& state, std::uint32_t first, Random& random,
                                              auto follow) {
    const auto ties = state.graph().ties();
    end_ = static_cast<std::uint32_t>(ties.size() + (4 * lookahead));
    taken_ = 0;
    std::array<TiePick, lookahead> likely{};
    std::array<Dyad, lookahead> dyads{};
    for (std::size_t k = 0; k < lookahead; ++k) {
      picks_[k] = draw(first, end_, random);
      likely[k] = {std::min(picks_[k].index, state.graph().tie_count() - 1), picks_[k].word};
      state.graph().prefetch_tie(likely[k].index);
    }
    std::ranges::transform(likely, dyads.begin(), [&](TiePick pick) { return ties[pick.index]; });
    state.prefetch(dyads);
    if constexpr (!std::is_null_pointer_v<decltype(follow)>) {
      std::ranges::transform(likely, dyads.begin(), follow);
      state.prefetch(dyads);
    }
  }

  std::array<TiePick, lookahead> picks_{};
  std::size_t taken_ = lookahead;
  std::uint32_t end_ = 0;
};

}  // namespace ergmpi
