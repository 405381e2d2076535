#include "engine/valued/guides.hpp"

#include <algorithm>

namespace ergmpi {

Guide::Guide(const ValuedModel& rules, std::span<const double> tilts)
    : least_(rules.range(1).least), most_(rules.reference.most()) {
  // Dependent terms may hold in a count that the others would let run away; the observed ties then stand in.
  const CountLaw law = rules.law(tilts, least_, 1);
  centre_ = law.finite() ? law.mean() : std::max(rules.mean_value, least_);
  deviation_ = law.finite() ? std::sqrt(law.variance()) : centre_;
  if (law.finite()) odds_ = std::exp(std::min(law.log_total - rules.log_ratio(tilts, 0, least_), 50.0));

  scale_ = 0.2 + (0.6 * deviation_);
  const auto share_below = [&](double count) { return 1 / (1 + std::exp((centre_ - count) / scale_)); };
  below_ = share_below(least_ - 0.5);
  mass_ = share_below(most_ + 0.5) - below_;
  height_ = 2 * std::sinh(0.5 / scale_) / mass_;
  twice_cosh_ = 2 * std::cosh(0.5 / scale_);
}

Guides::Guides(const ValuedState& state)
    : shape_(state.model().shape()), table_(state.model().from_structure<DyadTable>()) {
  const ValuedModel& rules = state.rules();
  if (rules.reference.continuous()) return;
  // Where the kinds are many, those whose tilts differ by too little to matter share a guide.
  const bool rounds = table_.kind_count() > 1000;
  const double typical = std::clamp(rules.mean_value + 3, 1.0, rules.reference.most());
  RowSet distinct;
  SparseRow key;
  for (std::uint32_t kind = 0; kind < table_.kind_count(); ++kind) {
    const std::vector<double> tilts = rules.tilts(table_.row(kind), state.weights());
    key.clear();
    for (std::uint32_t form = 0; form < tilts.size(); ++form) {
      const double reach = std::max(1.0, std::abs(rules.forms[form](typical) - rules.forms[form](0)));
      key.push_back({form, rounds ? std::round(5 * reach * tilts[form]) + 0.0 : tilts[form]});
    }
    guide_of_.push_back(distinct.intern(key));
    if (guide_of_.back() == guides_.size()) guides_.emplace_back(rules, tilts);
  }
  if (!has_dyads()) return;

  // Every dyad keeps some chance, since the dependent terms may favour one that the others do not.
  double dyads = 0;
  double total = 0;
  for (const DyadTable::Cell& cell : table_.cells()) {
    dyads += cell.dyads;
    total += cell.dyads * std::min(guides_[guide_of_[cell.kind]].odds(), 1.0);
  }
  const double extra = (0.1 * total) + 0.01;
  for (const Guide& guide : guides_)
    chances_.push_back((std::min(guide.odds(), 1.0) + (extra / dyads)) / (total + extra));
  std::vector<double> weights;
  for (const DyadTable::Cell& cell : table_.cells()) weights.push_back(cell.dyads * chances_[guide_of_[cell.kind]]);
  cells_ = AliasTable(weights);
}

Dyad Guides::draw_dyad(Random& random) const {
  const DyadTable::Cell& cell = table_.cells()[cells_.draw(random)];
  const auto tails = table_.classes().members(cell.from);
  const auto heads = table_.classes().members(cell.to);
  Digits digits(random);
  const std::uint32_t tail = digits.below(tails.size());
  if (cell.from != cell.to) return shape_.dyad(tails[tail], heads[digits.below(heads.size())]);
  const std::uint32_t other = digits.below(heads.size() - 1);
  return shape_.dyad(tails[tail], heads[other < tail ? other : other + 1]);
}

}  // namespace ergmpi
