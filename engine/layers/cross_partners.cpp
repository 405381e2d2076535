#include "engine/layers/cross_partners.hpp"

#include <bit>

#include "engine/terms/common_neighbours.hpp"

namespace ergmpi {
namespace {

bool has_on(const Graph& graph, Actor actor, Side side, Actor other) {
  return graph.has(side == Side::out ? Dyad{actor, other} : Dyad{other, actor});
}

/// The changes as a dyad of one of the graphs is toggled.
class CrossPartnerTracker final : public Tracker {
 public:
  CrossPartnerTracker(const CrossPartnerSum& sum, std::size_t layer, std::span<const Graph> graphs,
                      std::span<const double> coefficients)
      : sum_(sum),
        layer_(layer),
        path_{graphs.data(), &graphs[sum.path_layers - 1]},
        base_(graphs.back()),
        either_order_(sum.path_layers == 2 && !sum.in_order),
        ends_(actors_of(base_.shape(), sum.mode)),
        words_(base_.row_words() <= 8 ? base_.row_words() : 0),
        table_(sum.weights, coefficients) {}

  [[gnu::flatten]] double score(Dyad dyad, bool tied) override {
    if (is_base()) return base_sign() * table_.weight_score(partners(dyad));
    double total = 0;
    for_each_gain(dyad, tied, [&](std::uint32_t count) { total += table_.step_score(count); });
    return total;
  }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    if (is_base()) {
      table_.add_weight(partners(dyad), sign * base_sign(), statistics);
    } else {
      for_each_gain(dyad, tied, [&](std::uint32_t count) { table_.add_step(count, sign, statistics); });
    }
  }

 private:
  [[nodiscard]] bool is_base() const { return layer_ == sum_.path_layers; }
  [[nodiscard]] double base_sign() const { return sum_.pairs == Pairs::tied ? 1 : -1; }

  [[nodiscard]] std::uint32_t partners(Dyad pair) const {
    const auto [near, far] = sum_.sides;
    const auto& [first, second] = path_;
    std::uint32_t count = 0;
    for (std::uint32_t word = 0; word < words_; ++word) {
      std::uint64_t shared = first->row(pair.tail, near)[word] & second->row(pair.head, far)[word];
      if (either_order_) shared |= second->row(pair.tail, near)[word] & first->row(pair.head, far)[word];
      count += static_cast<std::uint32_t>(std::popcount(shared));
    }
    if (words_ > 0) return count;
    const auto joins = [&](const Graph* near_layer, const Graph* far_layer, Actor partner) {
      return has_on(*near_layer, pair.tail, near, partner) && has_on(*far_layer, pair.head, far, partner);
    };
    for (const Actor partner : first->neighbours(pair.tail, near))
      count += has_on(*second, pair.head, far, partner) ? 1 : 0;
    for (const Actor partner : either_order_ ? second->neighbours(pair.tail, near) : std::span<const Actor>()) {
      count += has_on(*first, pair.head, far, partner) && !joins(first, second, partner) ? 1 : 0;
    }
    return count;
  }

  /// Visits the count, without the dyad, of each pair that the dyad gives one more partner.
  void for_each_gain(Dyad dyad, bool tied, const auto& visit) const {
    const bool directed = base_.shape().directed;
    for (const std::size_t end : {0U, 1U}) {
      if (sum_.path_layers == 2 && sum_.in_order && end != layer_) continue;
      const bool from_tail = directed ? sum_.sides[end] == Side::out : end == 0;
      const Dyad leg = from_tail ? dyad : dyad.reversed();
      if (ends_.contains(leg.tail)) gains_at(end, leg.tail, leg.head, tied, visit);
    }
  }

  /// Likewise, of the pairs that have `actor` at that end.
  void gains_at(std::size_t end, Actor actor, Actor partner, bool tied, const auto& visit) const {
    const Neighbourhood of_actor{actor, end == 0 ? Side::out : Side::in};
    const Neighbourhood of_partner{partner, opposite(sum_.sides[1 - end])};
    // A partner counts once, even if the layers also reach it the other way round.
    const bool doubled = either_order_ && has_on(*path_[1 - layer_], actor, sum_.sides[end], partner);
    const auto gain = [&](Actor mate) {
      if (mate != actor) visit(partners(end == 0 ? Dyad{actor, mate} : Dyad{mate, actor}) - (tied ? 1 : 0));
    };
    if (words_ > 0) {
      mates_by_rows(of_actor, of_partner, doubled, gain);
    } else {
      mates_by_lists(of_actor, of_partner, doubled, gain);
    }
  }

  /// These visit the partner's neighbours in the other layer that make a counted pair with the actor; but if `doubled`,
  /// not those that are its neighbours in this layer too.
  void mates_by_rows(Neighbourhood of_actor, Neighbourhood of_partner, bool doubled, const auto& visit) const {
    const std::uint64_t untied = sum_.pairs == Pairs::untied ? ~0ULL : 0;
    for (std::uint32_t word = 0; word < words_; ++word) {
      std::uint64_t mates = path_[1 - layer_]->row(of_partner.actor, of_partner.side)[word];
      if (doubled) mates &= ~path_[layer_]->row(of_partner.actor, of_partner.side)[word];
      if (sum_.pairs != Pairs::all) mates &= base_.row(of_actor.actor, of_actor.side)[word] ^ untied;
      for (; mates != 0; mates &= mates - 1) visit((64 * word) + static_cast<Actor>(std::countr_zero(mates)));
    }
  }
  void mates_by_lists(Neighbourhood of_actor, Neighbourhood of_partner, bool doubled, const auto& visit) const {
    for (const Actor mate : path_[1 - layer_]->neighbours(of_partner.actor, of_partner.side)) {
      const bool counted =
          sum_.pairs == Pairs::all || has_on(base_, of_actor.actor, of_actor.side, mate) == (sum_.pairs == Pairs::tied);
      if (counted && (!doubled || !has_on(*path_[layer_], of_partner.actor, of_partner.side, mate))) visit(mate);
    }
  }

  CrossPartnerSum sum_;
  std::size_t layer_;
  std::array<const Graph*, 2> path_;
  const Graph& base_;
  bool either_order_;
  ActorRange ends_;
  std::uint32_t words_;  ///< of a row of bits; 0 where lists are faster
  WeightTable table_;
};

}  // namespace

std::unique_ptr<Tracker> CrossPartnerSum::operator()(std::size_t layer, std::span<const Graph> graphs,
                                                     const Tracking& tracking) const {
  return std::make_unique<CrossPartnerTracker>(*this, layer, graphs, tracking.coefficients);
}

}  // namespace ergmpi
