#include "engine/sampling/chain_state.hpp"

#include <algorithm>
#include <utility>

namespace ergmpi {
namespace {

bool fixes_any_dyad(const Constraints& constraints) {
  return !constraints.block_rules.empty() || !constraints.fixed.empty() || constraints.only.has_value();
}

}  // namespace

ChainState::ChainState(const Model& model, const Target& target, std::vector<Dyad> ties)
    : model_(model),
      target_(target),
      table_(model.from_structure<DyadTable>()),
      fixes_dyads_(target.impute || fixes_any_dyad(model.constraints())),
      restricted_(fixes_dyads_ || model.constraints().dyad_dependent()),
      tapered_(target.taper.active()),
      fixed_ties_(put_fixed_first(ties)),
      graph_(model.shape(), ties),
      trackers_(model, graph_, target.coefficients, ties),
      weights_(model.weights(target.coefficients)),
      log_odds_(table_.kind_count()),
      statistics_(model.statistics(ties, target.coefficients)),
      change_(model.size()) {
  for (std::uint32_t kind = 0; kind < log_odds_.size(); ++kind) log_odds_[kind] = dot(table_.row(kind), weights_);
}

std::uint32_t ChainState::put_fixed_first(std::vector<Dyad>& ties) const {
  if (!fixes_dyads_) return 0;
  const auto first_free = std::stable_partition(ties.begin(), ties.end(), [&](Dyad tie) { return !is_free(tie); });
  return static_cast<std::uint32_t>(first_free - ties.begin());
}

double ChainState::baseline_log_odds(Dyad dyad) {
  row_.clear();
  model_.append_dyad_weights(dyad, row_);
  return dot(row_, weights_);
}

// Flattened, because the compiler drops any call to a function that only prefetches.
[[gnu::flatten]] void ChainState::prefetch(std::span<const Dyad> dyads) const {
  const auto for_each_list = [&](auto fetch) {
    for (const Dyad dyad : dyads) {
      for (const Actor end : {dyad.tail, dyad.head}) {
        fetch(end, Side::out);
        if (graph_.shape().directed) fetch(end, Side::in);
      }
    }
  };
  for_each_list([&](Actor end, Side side) {
    graph_.prefetch_actor(end, side);
    table_.classes().prefetch_class_of(end);
  });
  for_each_list([&](Actor end, Side side) { graph_.prefetch_list(end, side); });
}

bool ChainState::is_left_free(Dyad dyad) const {
  return model_.constraints().is_free(dyad) &&
         (!target_.impute || std::ranges::binary_search(model_.network().missing, dyad));
}

bool ChainState::meets_constraints(Dyad dyad, bool tied) const {
  const Constraints& constraints = model_.constraints();
  return !constraints.fixed_tie_count && constraints.degrees_permit(graph_, dyad, tied) && is_free(dyad);
}

double ChainState::taper_cost(Dyad dyad, bool tied) {
  const Taper& taper = target_.taper;
  const auto cost = [&](std::uint32_t index, double step) {
    return taper.strength[index] * step * (step + (2 * (statistics_[index] - taper.centre[index])));
  };
  const double sign = sign_of(tied);
  double total = 0;
  for (const SparseEntry& entry : weighed_row()) total += cost(entry.index, sign * entry.value);
  trackers_.add_scored_change(dyad, tied, sign, change_.data());
  for (const std::uint32_t index : trackers_.indices()) total += cost(index, std::exchange(change_[index], 0));
  return total;
}

}  // namespace ergmpi
