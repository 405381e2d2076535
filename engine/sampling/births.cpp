#include "engine/sampling/births.hpp"

#include <cmath>
#include <numeric>

namespace ergmpi {
namespace {

/// The probability of proposing each dyad of a group, from the groups' baseline log-odds and sizes.
std::vector<double> birth_probabilities(std::span<const double> log_odds, std::span<const double> dyads,
                                        double observed_ties, bool odds_are_exact, bool ties_are_fixed) {
  const auto total = [&](const std::vector<double>& each) {
    return std::inner_product(each.begin(), each.end(), dyads.begin(), 1e-300);
  };
  std::vector<double> weights(log_odds.size());
  std::ranges::transform(log_odds, weights.begin(), [](double x) { return std::exp(std::clamp(x, -300.0, 30.0)); });

  // Dependent terms may supply most of the odds; scaling up to the observed ties shows which dyads saturate.
  // Where the number of ties is fixed, the odds have no scale of their own.
  const double boost = std::max(ties_are_fixed ? 1e-200 : 1.0, observed_ties / total(weights));
  for (double& weight : weights) weight = boost * weight / (1 + (boost * weight));

  // A floor, because dependent terms may also favour a dyad that the baseline does not.
  const double floor = 0.02 * total(weights) / std::accumulate(dyads.begin(), dyads.end(), 1.0);
  for (std::size_t group = 0; group < weights.size(); ++group) {
    // Even a forbidden dyad keeps a trace, or a tie there could never go.
    weights[group] += !odds_are_exact || log_odds[group] > -overwhelming / 1e3 ? floor : 1e-20 * floor;
  }
  const double sum = total(weights);
  for (double& weight : weights) weight /= sum;
  return weights;
}

}  // namespace

std::vector<double> birth_weights(const ChainState& state) {
  return birth_probabilities(state.baseline_log_odds(), state.table().dyads_of_kinds(),
                             static_cast<double>(state.model().ties().size()), state.table().exact(),
                             state.model().constraints().fixed_tie_count);
}

CellBirths::CellBirths(const ChainState& state, std::vector<double> weights_of_kinds)
    : table_(state.table()),
      shape_(state.model().shape()),
      actors_(table_.classes().actors().data()),
      probability_(std::move(weights_of_kinds)) {
  std::vector<double> weights;
  weights.reserve(table_.cells().size());
  ends_.reserve(table_.cells().size());
  for (const DyadTable::Cell& cell : table_.cells()) {
    const auto tails = table_.classes().members(cell.from);
    const auto heads = table_.classes().members(cell.to);
    ends_.push_back({static_cast<std::uint32_t>(tails.data() - actors_), static_cast<std::uint32_t>(tails.size()),
                     static_cast<std::uint32_t>(heads.data() - actors_), static_cast<std::uint32_t>(heads.size())});
    weights.push_back(cell.dyads * probability_[cell.kind]);
  }
  alias_ = AliasTable(weights);
}

ListBirths::ListBirths(ChainState& state, std::vector<Dyad> dyads) : dyads_(std::move(dyads)) {
  std::erase_if(dyads_, [&](Dyad dyad) { return !state.is_free(dyad); });
  std::vector<double> log_odds(dyads_.size());
  std::ranges::transform(dyads_, log_odds.begin(), [&](Dyad dyad) { return state.baseline_log_odds(dyad); });
  probability_ = birth_probabilities(log_odds, std::vector<double>(dyads_.size(), 1), 0, true, false);
  alias_ = AliasTable(probability_);
}

}  // namespace ergmpi
