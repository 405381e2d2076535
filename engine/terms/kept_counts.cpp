#include "engine/terms/kept_counts.hpp"

#include <algorithm>

namespace ergmpi::partners {

Keeping choose_keeping(const PartnerSum& sum, const Tracking& tracking) {
  const Shape& shape = tracking.graph.shape();
  const std::span<const Dyad> ties = tracking.typical_ties;
  const std::uint32_t words = tracking.graph.row_words();
  if ((words != 0 && words <= 4) || ties.empty()) return Keeping::nothing;
  if (KeptCounts<CountMatrix>::find(tracking, sum.path)) return Keeping::matrix;

  const Legs legs = legs_of(sum.path);
  const Graph typical(shape, ties);
  CommonByLists common(typical);
  constexpr std::size_t sample = 512;
  double walked = 0;   // to count the partners of one pair
  double updated = 0;  // counts that one toggle changes
  double read = 0;     // counts that one proposal needs
  double sampled = 0;
  for (std::size_t k = 0; k < ties.size(); k += 1 + (ties.size() / sample), ++sampled) {
    const std::uint32_t shorter =
        std::min(typical.degree(ties[k].tail, Side::out), typical.degree(ties[k].head, Side::in));
    walked += words == 0 ? 2 * shorter : std::min(shorter, words);
    for (const Leg& leg : legs) {
      const Neighbourhood others = leg.others(ties[k]);
      const double reached = leg.pairs == 0 ? 0 : typical.degree(others.actor, others.side);
      updated += reached;
      read += sum.pairs == Pairs::tied ? common.count({leg.end(ties[k]), leg.tie}, others) : reached;
    }
  }
  const auto cells = static_cast<double>(count_rows(legs, shape) * shape.actors);
  const double two_paths = updated / sampled * static_cast<double>(ties.size());
  constexpr double most_cells = 1 << 26;
  constexpr double most_two_paths = 1 << 25;
  const bool matrix = cells <= most_cells && cells <= 64 * two_paths;
  const double cost_of_look_up = matrix ? 2 : 12;
  constexpr double accepted = 0.25;
  const bool pays = read * walked / sampled > cost_of_look_up * (read + (2 * accepted * updated));
  if (!pays || (!matrix && two_paths > most_two_paths)) return Keeping::nothing;
  return matrix ? Keeping::matrix : Keeping::tables;
}

}  // namespace ergmpi::partners
