#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/degeneracy/open_dyads.hpp"
#include "engine/sampling/births.hpp"

namespace ergmpi {

/// A chain that is held within a few rungs, where a rung is a number of tied open dyads. It adds a bias to the log-odds
/// of each step between rungs, which it tunes until it spends about as long on each (multicanonical weights).
class TieWalker {
 public:
  static constexpr std::size_t most_steps = 4;

  /// What was seen in a window. Step k leads from its rung k to k + 1.
  struct Tally {
    std::array<double, most_steps + 1> visits{};
    std::array<double, most_steps> rises{};  ///< the summed chances of accepting a proposal to take the step
    std::array<double, most_steps> falls{};  ///< and to take it back
    std::array<double, most_steps> bias{};
    std::uint64_t accepted = 0;
    std::vector<double> origin;  ///< the statistics at the start
    std::vector<double> sums;    ///< of the statistics less those, for one rung after another
    std::vector<double> squares;

    [[nodiscard]] bool crossed(std::size_t step) const { return rises[step] > 0 && falls[step] > 0; }
  };

  /// Starts on that rung, with the ties packed together.
  TieWalker(const Model& model, const OpenDyads& open, const std::vector<double>& coefficients, std::uint64_t rung,
            Seed seed);

  /// Moves to the window of rungs from `low` to `low + steps`, which must touch the last. Tunes the biases there, and
  /// then spends about `dwell` proposals on each step.
  const Tally& survey(std::uint64_t low, std::size_t steps, double dwell);

  /// A network on a rung of the window that was surveyed last, after time enough to replace its ties many times.
  std::vector<Dyad> draw(std::uint64_t rung);

  [[nodiscard]] std::uint64_t proposals() const { return proposals_; }

 private:
  static constexpr std::uint64_t nowhere = ~std::uint64_t{0};

  void enter(std::uint64_t low, std::size_t steps);
  /// Returns whether the biases need no more tuning.
  bool retune();
  /// Starts a new tally. Stops early once it has made `visits` proposals from the rung `goal`.
  void run(std::uint64_t proposals, std::uint64_t goal = nowhere, double visits = 0);
  void propose();
  /// A birth is uniform or, if `guided`, by the baseline odds. A death is the reverse of one or the other.
  void propose_birth(bool guided, Digits& digits);
  void propose_death(bool guided);
  [[nodiscard]] double birth_probability(Dyad dyad, bool guided, std::size_t gaps) const;
  void propose_beside_tie(Dyad dyad);
  /// Weighs the toggle and notes its chance. If it is accepted, the caller must carry it out.
  bool accepts(Dyad dyad, bool tied, double hastings);
  void record_stay();

  const OpenDyads& open_;
  ChainState state_;
  std::optional<CellBirths> births_;  ///< if the dyads differ in their baseline odds
  Random random_;
  bool closes_paths_;
  bool reciprocates_;
  std::uint64_t low_;
  std::size_t steps_ = 0;
  std::size_t place_ = 0;  ///< the rung, counted from `low_`
  bool dense_ = false;     ///< births are then drawn from `gaps_`
  std::vector<Dyad> gaps_;
  Tally tally_;
  double stay_ = 0;  ///< proposals since the network last changed
  std::uint64_t proposals_ = 0;
};

}  // namespace ergmpi
