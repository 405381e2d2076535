#include "engine/sampling/rewire_move.hpp"

#include <array>

#include "engine/sampling/partner_draws.hpp"
#include "engine/sampling/repeated.hpp"
#include "engine/sampling/toggles.hpp"

namespace ergmpi {
namespace {

class Rewiring {
 public:
  explicit Rewiring(const ChainState& state)
      : side_(fixes(state, Side::out) ? Side::out : Side::in),
        exchanges_(fixes(state, opposite(side_))),
        either_end_(!state.graph().shape().directed && !state.graph().shape().bipartite()),
        partner_bounds_(state.model().constraints().bounds_on(state.model().shape(), opposite(side_))),
        partners_(state, side_, closes_paths(state.model())) {}

  bool operator()(ChainState& state, Random& random) const {
    if (state.free_ties() == 0) return false;
    const Dyad tie = state.graph().ties()[state.random_free_tie(random)];
    const bool keeps_tail = either_end_ ? random.below(2) == 0 : side_ == Side::out;
    const Actor keeper = keeps_tail ? tie.tail : tie.head;
    const Actor old_partner = tie.tail ^ tie.head ^ keeper;

    const auto drawn = partners_.draw(keeper, random);
    if (!drawn || drawn->middle == old_partner || !is_open(state, keeper, drawn->partner)) return false;
    return exchanges_ ? try_exchange(state, random, keeper, old_partner, *drawn)
                      : try_rewiring(state, random, keeper, {old_partner, drawn->partner, PartnerDraws::nobody});
  }

 private:
  static bool fixes(const ChainState& state, Side side) {
    return state.model().constraints().fixes_degrees(state.model().shape(), side);
  }
  [[nodiscard]] bool is_open(const ChainState& state, Actor keeper, Actor partner) const {
    const Dyad dyad = partners_.dyad(keeper, partner);
    return keeper != partner && !state.graph().has(dyad) && state.is_free(dyad);
  }

  bool try_rewiring(ChainState& state, Random& random, Actor keeper, const PartnerDraws::Involved& involved) const {
    const auto may_change = [&](Actor partner, bool losing_tie) {
      return partner_bounds_.permit(partner, state.graph().degree(partner, opposite(side_)), losing_tie);
    };
    if (!may_change(involved[0], true) || !may_change(involved[1], false)) return false;
    const std::array<Toggle, 2> toggles{
        {{partners_.dyad(keeper, involved[0]), true}, {partners_.dyad(keeper, involved[1]), false}}};
    return try_toggles(toggles, partners_.hastings(keeper, involved), state, random);
  }

  bool try_exchange(ChainState& state, Random& random, Actor keeper, Actor old_partner,
                    PartnerDraws::Draw drawn) const {
    const auto rivals = state.graph().neighbours(drawn.partner, opposite(side_));
    if (rivals.empty()) return false;
    const Actor rival = rivals[random.below(rivals.size())];
    const Dyad taken = partners_.dyad(rival, drawn.partner);
    if (rival == drawn.middle || !is_open(state, rival, old_partner) || !state.is_free(taken)) return false;

    const double hastings = partners_.hastings(keeper, {old_partner, drawn.partner, rival}) *
                            static_cast<double>(rivals.size()) / state.graph().degree(old_partner, opposite(side_));
    const std::array<Toggle, 4> toggles{{{partners_.dyad(keeper, old_partner), true},
                                         {taken, true},
                                         {partners_.dyad(rival, old_partner), false},
                                         {partners_.dyad(keeper, drawn.partner), false}}};
    return try_toggles(toggles, hastings, state, random);
  }

  Side side_;  ///< of the keeper
  bool exchanges_;
  bool either_end_;
  const Constraints::DegreeBounds& partner_bounds_;
  PartnerDraws partners_;
};

}  // namespace

std::unique_ptr<Move> rewire_move(const ChainState& state) { return repeated(Rewiring(state)); }

}  // namespace ergmpi
