#pragma once

#include <algorithm>
#include <vector>

#include "engine/sampling/chain_state.hpp"
#include "engine/sampling/dice.hpp"

// Two ways to propose a dyad, tied or not, roughly in proportion to its baseline probability of a tie.

namespace ergmpi {

/// For a dyad of each kind in the dyad table. Over all dyads they add up to 1.
std::vector<double> birth_weights(const ChainState& state);

/// Any dyad: a cell of the dyad table, then one of its dyads.
class CellBirths {
 public:
  explicit CellBirths(const ChainState& state) : CellBirths(state, birth_weights(state)) {}
  /// With other weights, in whose units `probability` then is.
  CellBirths(const ChainState& state, std::vector<double> weights_of_kinds);

  [[nodiscard]] bool empty() const { return alias_.empty(); }
  Dyad draw(Random& random) const {
    const Ends& ends = ends_[alias_.draw(random)];
    const auto same_class = static_cast<std::uint32_t>(ends.first_tail == ends.first_head);
    Digits digits(random);
    const std::uint32_t tail = digits.below(ends.tails);
    std::uint32_t head = digits.below(ends.heads - same_class);
    head += same_class & static_cast<std::uint32_t>(head >= tail);
    return shape_.dyad(actors_[ends.first_tail + tail], actors_[ends.first_head + head]);
  }
  /// Of drawing this free dyad.
  [[nodiscard]] double probability(Dyad dyad) const { return probability_[table_.kind_of(dyad)]; }

 private:
  struct Ends {
    std::uint32_t first_tail;
    std::uint32_t tails;
    std::uint32_t first_head;
    std::uint32_t heads;
  };

  const DyadTable& table_;
  Shape shape_;
  const Actor* actors_;
  std::vector<double> probability_;  ///< by kind
  std::vector<Ends> ends_;           ///< by cell
  AliasTable alias_;
};

/// One of a sorted list of dyads.
class ListBirths {
 public:
  ListBirths(ChainState& state, std::vector<Dyad> dyads);

  [[nodiscard]] bool empty() const { return alias_.empty(); }
  Dyad draw(Random& random) const { return dyads_[alias_.draw(random)]; }
  /// 0 for a dyad that is not listed.
  [[nodiscard]] double probability(Dyad dyad) const {
    const auto found = std::lower_bound(dyads_.begin(), dyads_.end(), dyad);
    return found != dyads_.end() && *found == dyad ? probability_[found - dyads_.begin()] : 0;
  }

 private:
  std::vector<Dyad> dyads_;
  std::vector<double> probability_;
  AliasTable alias_;
};

}  // namespace ergmpi
