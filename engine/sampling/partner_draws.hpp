#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/sampling/chain_state.hpp"
#include "engine/sampling/dice.hpp"

namespace ergmpi {

/// Proposes a new partner for an actor who keeps one end of a tie: by the baseline odds, as a neighbour's neighbour,
/// or as one who already has the reverse tie.
class PartnerDraws {
 public:
  static constexpr Actor nobody = ~Actor{0};
  struct Draw {
    Actor partner;
    Actor middle = nobody;  ///< the neighbour that led there
  };
  /// The old partner, the new one and any third actor whose ties the move changes. No route through them counts, so
  /// the chances are the same before and after the move.
  using Involved = std::array<Actor, 3>;

  /// The keeper is a tail if `side` is out, and otherwise a head.
  PartnerDraws(const ChainState& state, Side side, bool closes_paths);

  /// From the keeper's point of view.
  [[nodiscard]] Dyad dyad(Actor keeper, Actor partner) const {
    return side_ == Side::out ? graph_.shape().dyad(keeper, partner) : graph_.shape().dyad(partner, keeper);
  }

  std::optional<Draw> draw(Actor keeper, Random& random) const {
    const double route = closing_ + returning_ > 0 ? random.uniform() : 1;
    if (route < closing_) {
      Digits digits(random);
      const Actor middle = any_neighbour(keeper, digits);
      return Draw{any_neighbour(middle, digits), middle};
    }
    if (route < closing_ + returning_) {
      const auto suitors = graph_.neighbours(keeper, opposite(side_));
      return suitors.empty() ? std::nullopt : std::optional(Draw{suitors[random.below(suitors.size())]});
    }
    const auto members = table_.classes().members(rows_[table_.classes().class_of(keeper)].classes.draw(random));
    return Draw{members[random.below(members.size())]};
  }

  /// The chance of drawing the old partner over that of drawing the new one.
  [[nodiscard]] double hastings(Actor keeper, const Involved& involved) const;

 private:
  struct Row {
    AliasTable classes;
    double scale = 0;  ///< turns a kind's weight into the chance of drawing one partner by the baseline
  };

  [[nodiscard]] std::uint32_t all_ties(Actor actor) const {
    return graph_.degree(actor, Side::out) + (graph_.shape().directed ? graph_.degree(actor, Side::in) : 0);
  }
  Actor any_neighbour(Actor actor, Digits& digits) const {
    const auto heads = graph_.neighbours(actor, Side::out);
    const std::uint32_t choice = digits.below(all_ties(actor));
    return choice < heads.size() ? heads[choice] : graph_.neighbours(actor, Side::in)[choice - heads.size()];
  }
  [[nodiscard]] double chance(Actor keeper, Actor partner, const Involved& involved) const;

  const Graph& graph_;
  const DyadTable& table_;
  Side side_;
  double closing_;
  double returning_;
  std::vector<double> weights_;  ///< by kind
  std::vector<Row> rows_;        ///< by the keeper's class
};

}  // namespace ergmpi
