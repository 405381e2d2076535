#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/sampling/turns.hpp"
#include "engine/valued/guides.hpp"

namespace ergmpi {

/// A running Markov chain of valued networks, with the interface of `Chain`.
class ValuedChain {
 public:
  ValuedChain(const Model& model, const Target& target, const TieList& ties, Seed seed, const MoveTally& history = {});

  std::uint64_t advance(std::uint64_t proposals, std::uint32_t tie_limit = ~std::uint32_t{0});
  /// Large values count as many ties: as many as their total would make at the observed mean.
  [[nodiscard]] bool exceeds(std::uint32_t tie_limit) const;

  [[nodiscard]] const ValuedState& state() const { return state_; }
  [[nodiscard]] TieList ties() const { return state_.graph().ties(); }
  [[nodiscard]] const MoveTally& tally() const { return tally_; }

 private:
  /// Each makes one proposal, and says whether it changed the network.
  using Proposal = bool (ValuedChain::*)();
  bool give_or_take_tie();
  bool switch_listed_dyad();
  bool switch_across_path();
  bool redraw_count();
  bool walk_count();
  bool shift_pair();
  bool swap_pair();
  bool redraw_share();

  /// Adds to `proposals_`, and returns their shares.
  std::vector<double> choose_proposals();
  /// A free dyad with a tie, whose chance stays the same while it keeps one.
  std::optional<Dyad> pick_tie();
  /// Ends the dyad's tie or gives it one. `hastings` is the ratio of the dyad's own chances.
  bool switch_dyad(Dyad dyad, double from, double hastings);
  bool try_change(Dyad dyad, double from, double to, double log_hastings, double hastings = 1);
  /// Gives the dyad one value and its reverse another, or neither.
  bool try_pair(Dyad dyad, double to, double returned_to, double hastings);
  struct Step {
    double size;
    double hastings;  ///< 0 if the step cannot be taken
  };
  Step random_step(Dyad tie, double count);
  [[nodiscard]] bool allows_tie_of(double count) const;

  ValuedState state_;
  Guides guides_;
  const std::vector<Dyad>* listed_;  ///< the only free dyads, if they are few
  std::vector<Proposal> proposals_;
  MoveTally tally_;
  Turns turns_;
  Random random_;
};

}  // namespace ergmpi
