#include "engine/enumeration/pattern_walk.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace ergmpi {

PatternWalk::PatternWalk(const Model& model, const FreeDyads& free, std::vector<double> coefficients)
    : model_(model),
      free_(free),
      coefficients_(std::move(coefficients)),
      graph_(model.shape(), free.fixed_ties),
      trackers_(model, graph_, coefficients_, free.ties((Pattern{1} << free.dyads.size()) / 3)),
      dyad_weights_(free.dyads.size()) {
  recount();
  for (const double value : statistics_) scales_.push_back(std::abs(value));
  for (std::size_t dyad = 0; dyad < free.dyads.size(); ++dyad) {
    model.append_dyad_weights(free.dyads[dyad], dyad_weights_[dyad]);
    for (const SparseEntry& entry : dyad_weights_[dyad]) scales_[entry.index] += std::abs(entry.value);
  }
  for (std::size_t ties = 1; ties <= free.dyads.size(); ++ties) {
    statistics_of((Pattern{1} << ties) - 1);
    for (const std::uint32_t index : trackers_.indices()) {
      scales_[index] = std::max({scales_[index], std::abs(statistics_[index]), 1.0});
    }
  }
  for (double& scale : scales_) scale = scale > 0 ? std::exp2(std::ceil(std::log2(scale))) : 1;
  scales_.back() = 1;
}

std::span<const double> PatternWalk::statistics_of(Pattern pattern) {
  for (Pattern differing = pattern ^ pattern_; differing != 0; differing &= differing - 1, ++toggles_) {
    const int index = std::countr_zero(differing);
    const Dyad dyad = free_.dyads[index];
    const bool tied = ((pattern_ >> index) & 1) != 0;
    const double sign = tied ? -1 : 1;
    for (const SparseEntry& entry : dyad_weights_[index]) statistics_[entry.index] += sign * entry.value;
    statistics_.back() += sign;
    trackers_.add_change(dyad, tied, sign, statistics_.data());
    trackers_.before_toggle(dyad, tied);
    graph_.toggle(dyad, tied);
  }
  pattern_ = pattern;
  if (toggles_ > 2048 + (16 * free_.fixed_ties.size())) recount();  // before rounding gathers in the running sums
  return statistics_;
}

void PatternWalk::recount() {
  statistics_ = model_.statistics(graph_.ties(), coefficients_);
  statistics_.push_back(graph_.tie_count());
  toggles_ = 0;
}

}  // namespace ergmpi
