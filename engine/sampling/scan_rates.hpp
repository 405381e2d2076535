#pragma once

#include <array>
#include <memory>
#include <vector>

#include "engine/sampling/births.hpp"
#include "engine/sampling/move_tally.hpp"

namespace ergmpi {

/// How often a scan proposes an untied dyad. The chance follows its baseline odds, scaled so that near and far dyads
/// each get somewhat more proposals than they held ties in an earlier scan.
class ScanRates {
 public:
  /// Below 1, or dyads at even odds would all flip at every visit, and never mix.
  static constexpr float highest_chance = 7.0F / 8;

  /// By surroundings: far, near, or the reverse of a tie.
  using Chances = std::array<float, 3>;

  ScanRates(const ChainState& state, const ScanTally& history);

  [[nodiscard]] Actor rows() const { return rows_; }
  /// The proposals that a sweep is expected to make.
  [[nodiscard]] double sweep_proposals() const { return sweep_proposals_; }
  [[nodiscard]] const Chances& chances(std::uint32_t kind) const { return chances_[kind]; }
  /// A near dyad's chance over its birth weight, before rounding.
  [[nodiscard]] double near_scale() const { return near_scale_; }

  /// Darts hit each dyad with its far chance if their number is Poisson with this mean.
  [[nodiscard]] double mean_darts() const { return mean_darts_; }
  [[nodiscard]] const CellBirths& darts() const { return *darts_; }

  /// One word of a row, with each bit set at that dyad's near chance.
  std::uint64_t draw_near(std::uint32_t tail_class, std::uint32_t word, Random& random) const {
    // A bit stays set if a uniform number is below the chance; they are compared digit by digit, lowest first.
    std::uint64_t below = 0;
#pragma GCC unroll 5
    for (const std::uint64_t digits : near_digits_[(tail_class * words_) + word]) {
      const std::uint64_t zeros = random();
      below = (below & zeros) | (digits & (below | zeros));
    }
    return below;
  }
  /// A word with each bit set at the highest chance.
  static std::uint64_t draw_highest(Random& random) {
    std::uint64_t bits = 0;
    for (int halvings = 0; halvings < 3; ++halvings) bits |= random();
    return bits;
  }

 private:
  static constexpr std::size_t binary_digits = 5;  ///< of a near chance

  void tabulate_near_digits(const DyadTable& table, Actor actors);

  Actor rows_;
  std::uint32_t words_;
  double sweep_proposals_ = 0;
  double near_scale_ = 0;
  double mean_darts_ = 0;
  std::vector<Chances> chances_;
  std::unique_ptr<CellBirths> darts_;
  std::vector<std::array<std::uint64_t, binary_digits>> near_digits_;  ///< by (tail's class, word)
};

}  // namespace ergmpi
