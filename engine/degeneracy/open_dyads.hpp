#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/sampling/dice.hpp"

namespace ergmpi {

/// The dyads that neither a constraint nor an infinite coefficient of a dyad-independent term settles.
class OpenDyads {
 public:
  /// Whether any set of them may be tied, so that single toggles lead from none to all.
  static bool are_independent(const Model& model, std::span<const double> coefficients);

  OpenDyads(const Model& model, std::span<const double> coefficients);

  [[nodiscard]] std::uint64_t count() const { return all_ ? shape_.dyad_count() : listed_.size(); }
  [[nodiscard]] std::size_t settled_ties() const { return settled_ties_.size(); }
  /// That many, among as few actors as can be.
  [[nodiscard]] std::vector<Dyad> first(std::uint64_t wanted) const;
  /// Those and the settled ties.
  [[nodiscard]] std::vector<Dyad> network_with(std::uint64_t wanted) const;

  /// A uniform one.
  Dyad draw(Digits& digits) const {
    if (!all_) return listed_[digits.below(listed_.size())];
    if (shape_.bipartite()) {
      const Actor tail = digits.below(shape_.first_mode);
      return {tail, shape_.first_mode + digits.below(shape_.actors - shape_.first_mode)};
    }
    const Actor one = digits.below(shape_.actors);
    const Actor other = digits.below(shape_.actors - 1);
    return shape_.dyad(one, other + (other >= one ? 1 : 0));
  }

 private:
  Shape shape_;
  bool all_ = true;
  std::vector<Dyad> listed_;  ///< unless all
  std::vector<Dyad> settled_ties_;
};

}  // namespace ergmpi
