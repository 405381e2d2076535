#pragma once

#include <cmath>
#include <vector>

#include "engine/sampling/dice.hpp"
#include "engine/valued/valued_state.hpp"

namespace ergmpi {

/// Proposes a dyad's count, given that it is not 0: a logistic, rounded and cut to the range, that is a little wider
/// than the count's distribution under the dyad-independent terms. It is as good for thousands as for ones.
class Guide {
 public:
  Guide(const ValuedModel& rules, std::span<const double> tilts);

  /// Of a count above 0, under those terms.
  [[nodiscard]] double odds() const { return odds_; }
  [[nodiscard]] double deviation() const { return deviation_; }

  double draw(Random& random) const {
    const double share = below_ + (mass_ * random.uniform());
    return std::clamp(std::floor(centre_ + 0.5 + (scale_ * std::log(share / (1 - share)))), least_, most_);
  }
  [[nodiscard]] double log_probability(double count) const {
    const double distance = std::abs(count - centre_) / scale_;
    const double tail = std::exp(-distance);
    return std::log(height_ / (1 + (tail * (tail + twice_cosh_)))) - distance;
  }

 private:
  double least_;
  double most_;
  double odds_ = 1;
  double centre_;
  double deviation_;
  double scale_;
  double below_;  ///< the logistic's mass below the range
  double mass_;   ///< and within it
  double height_;
  double twice_cosh_;
};

/// A guide for every dyad, and a distribution of dyads that favours those likely to have a tie.
class Guides {
 public:
  /// Continuous values need none, and get none.
  explicit Guides(const ValuedState& state);

  [[nodiscard]] const Guide& of(Dyad dyad) const { return guides_[guide_of_[table_.kind_of(dyad)]]; }

  [[nodiscard]] bool has_dyads() const { return !table_.cells().empty(); }
  Dyad draw_dyad(Random& random) const;
  /// With which `draw_dyad` gives it.
  [[nodiscard]] double probability_of(Dyad dyad) const { return chances_[guide_of_[table_.kind_of(dyad)]]; }

 private:
  Shape shape_;
  const DyadTable& table_;
  std::vector<Guide> guides_;
  std::vector<std::uint32_t> guide_of_;  ///< each of the table's kinds
  std::vector<double> chances_;          ///< by guide
  AliasTable cells_;
};

/// Any one of the shape's dyads.
inline Dyad random_dyad(const Shape& shape, Random& random) {
  Digits digits(random);
  if (shape.bipartite()) {
    const Actor tail = digits.below(shape.first_mode);
    return {tail, shape.first_mode + digits.below(shape.actors - shape.first_mode)};
  }
  const Actor tail = digits.below(shape.actors);
  const Actor other = digits.below(shape.actors - 1);
  return shape.dyad(tail, other < tail ? other : other + 1);
}

}  // namespace ergmpi
