#include "engine/sampling/partner_draws.hpp"

#include <algorithm>
#include <numeric>

#include "engine/sampling/births.hpp"

namespace ergmpi {

PartnerDraws::PartnerDraws(const ChainState& state, Side side, bool closes_paths)
    : graph_(state.graph()),
      table_(state.table()),
      side_(side),
      closing_(closes_paths ? 0.3 : 0),
      returning_(graph_.shape().directed && state.model().dependence() != Dependence::none ? 0.1 : 0),
      weights_(birth_weights(state)),
      rows_(table_.classes().count()) {
  const DyadClasses& classes = table_.classes();
  std::vector<std::vector<double>> masses(classes.count(), std::vector<double>(classes.count()));
  const auto offer = [&](std::uint32_t own, std::uint32_t other, std::uint32_t kind) {
    masses[own][other] = weights_[kind] * static_cast<double>(classes.members(other).size());
  };
  for (const DyadTable::Cell& cell : table_.cells()) {
    if (side == Side::out || !graph_.shape().directed) offer(cell.from, cell.to, cell.kind);
    if (side == Side::in || !graph_.shape().directed) offer(cell.to, cell.from, cell.kind);
  }
  for (std::size_t own = 0; own < rows_.size(); ++own) {
    const double total = std::accumulate(masses[own].begin(), masses[own].end(), 0.0);
    if (total > 0) rows_[own] = {AliasTable(masses[own]), (1 - closing_ - returning_) / total};
  }
}

inline double PartnerDraws::chance(Actor keeper, Actor partner, const Involved& involved) const {
  double total = rows_[table_.classes().class_of(keeper)].scale * weights_[table_.kind_of(dyad(keeper, partner))];
  if (returning_ > 0 && graph_.has(dyad(keeper, partner).reversed()))
    total += returning_ / graph_.degree(keeper, opposite(side_));
  if (closing_ == 0) return total;

  const bool directed = graph_.shape().directed;
  double routes = 0;
  for (const Side side : {Side::out, Side::in}) {
    for (const Actor middle : graph_.neighbours(keeper, side)) {
      const int onward =
          static_cast<int>(graph_.has({middle, partner})) + static_cast<int>(directed && graph_.has({partner, middle}));
      if (onward > 0 && std::ranges::count(involved, middle) == 0)
        routes += onward / static_cast<double>(all_ties(middle));
    }
    if (!directed) break;
  }
  return total + (closing_ * routes / all_ties(keeper));
}

double PartnerDraws::hastings(Actor keeper, const Involved& involved) const {
  return chance(keeper, involved[0], involved) / chance(keeper, involved[1], involved);
}

}  // namespace ergmpi
