#pragma once

#include <algorithm>
#include <array>

#include "engine/terms/partner_tracker.hpp"

namespace ergmpi::partners {

/// In four parts where the list is long, so that no addition waits for the last.
double sum_over(std::span<const Actor> actors, auto value) {
  std::array<double, 4> sums{};
  std::size_t next = 0;
  for (; actors.size() >= 16 && next + 4 <= actors.size(); next += 4) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < 4; ++k) sums[k] += value(actors[next + k]);
  }
  for (; next < actors.size(); ++next) sums[0] += value(actors[next]);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/// `Self::visit(dyad, tied, step, steps, weight)` reports the counts that a tie raises, singly or as a function of many
/// actors, and the count of its own pair.
template <class Self>
class PartnerTable : public Tracker {
 public:
  [[gnu::flatten]] double score(Dyad dyad, bool tied) final {
    double sum = 0;
    const auto step_score = table_.step_scores_up_to(most_partners(dyad));
    static_cast<Self*>(this)->visit(
        dyad, tied ? 1 : 0, [&](std::uint32_t count, double times) { sum += times * step_score(count); },
        [&](std::span<const Actor> others, auto count, double times) {
          sum += times * sum_over(others, [&](Actor other) { return step_score(count(other)); });
        },
        [&](std::uint32_t count, double times) { sum += times * table_.weight_score(count); });
    return sum;
  }
  [[gnu::flatten]] void add_change(Dyad dyad, bool tied, double sign, double* statistics) final {
    const auto step = [&](std::uint32_t count, double times) { table_.add_step(count, sign * times, statistics); };
    static_cast<Self*>(this)->visit(
        dyad, tied ? 1 : 0, step,
        [&](std::span<const Actor> others, auto count, double times) {
          for (const Actor other : others) step(count(other), times);
        },
        [&](std::uint32_t count, double times) { table_.add_weight(count, sign * times, statistics); });
  }

  const Graph& graph;
  const bool all_pairs;
  const double per_tie;  ///< the untied pairs are all pairs less the tied ones

 private:
  friend Self;
  PartnerTable(const PartnerSum& sum, const Tracking& tracking)
      : graph(tracking.graph),
        all_pairs(sum.pairs != Pairs::tied),
        per_tie(per_tie_of(sum.pairs)),
        table_(sum.weights, tracking.coefficients) {}

  /// Every pair that the dyad affects includes one of its ends.
  [[nodiscard]] std::uint32_t most_partners(Dyad dyad) const {
    if (graph.shape().actors <= 512) return graph.shape().actors;
    return std::max({graph.degree(dyad.tail), graph.degree(dyad.head), graph.degree(dyad.tail, Side::in),
                     graph.degree(dyad.head, Side::in)});
  }
  static double per_tie_of(Pairs pairs) {
    return pairs == Pairs::untied ? -1 : static_cast<double>(pairs == Pairs::tied);
  }

  WeightTable table_;
};

}  // namespace ergmpi::partners
