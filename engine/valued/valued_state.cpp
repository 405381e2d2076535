#include "engine/valued/valued_state.hpp"

#include <algorithm>

#include "engine/model/trackers.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {

ValuedNetwork::ValuedNetwork(const Model& model, const TieList& ties, std::span<const double> coefficients,
                             const DyadTable* table)
    : model_(model),
      rules_(model.from_structure<ValuedModel>()),
      table_(table != nullptr && table->exact() ? table : nullptr),
      graph_(model.shape()),
      statistics_(model.size()),
      form_steps_(rules_.forms.size()),
      steps_(model.size()) {
  const std::vector<double> finite = finite_coefficients(coefficients);
  for (const PlacedTerm& term : model.terms()) {
    std::ranges::copy(term.on_empty_graph, statistics_.begin() + term.first);
    if (term.dependence == Dependence::none) continue;
    parts_.push_back({term.valued->track({graph_, term.own(finite), ties.dyads}), term.first});
    for (std::uint32_t k = 0; k < term.names.size(); ++k) dependent_.push_back(term.first + k);
  }
  for (std::size_t k = 0; k < ties.dyads.size(); ++k) change(ties.dyads[k], ties.values[k]);
}

void ValuedNetwork::examine(Dyad dyad, double from, double to) {
  dyad_ = dyad;
  from_ = from;
  to_ = to;
  if (table_ != nullptr) {
    row_ = table_->row(table_->kind_of(dyad));
  } else {
    computed_row_.clear();
    model_.append_dyad_weights(dyad, computed_row_);
    row_ = computed_row_;
  }
  for (std::size_t k = 0; k < form_steps_.size(); ++k) form_steps_[k] = rules_.forms[k](to) - rules_.forms[k](from);
  for (const std::uint32_t index : dependent_) steps_[index] = 0;
  for (const Part& part : parts_) part.tracker->add_change(dyad, from, to, steps_.data() + part.first);
}

void ValuedNetwork::commit() {
  for_each_change([&](std::uint32_t index, double step) { statistics_[index] += step; });
  for (const Part& part : parts_) part.tracker->before_change(dyad_, from_, to_);
  graph_.change(dyad_, from_, to_);
  total_ += to_ - from_;
}

ValuedState::ValuedState(const Model& model, const Target& target, const TieList& ties)
    : ValuedNetwork(model, ties, target.coefficients, &model.from_structure<DyadTable>()),
      target_(target),
      weights_(model.weights(target.coefficients)),
      restricted_(target.impute || !model.constraints().block_rules.empty() || !model.constraints().fixed.empty() ||
                  model.constraints().only) {
  const double least = rules().reference.least();
  if (least == 0 || ties.dyads.size() == model.shape().dyad_count()) return;
  require_memory(100 * static_cast<double>(model.shape().dyad_count()), "A network with no count of 0");
  for_each_dyad(model.shape(), [&](Dyad dyad) {
    if (graph().at(dyad) == 0) change(dyad, least);
  });
}

bool ValuedState::is_left_free(Dyad dyad) const {
  return model().constraints().is_free(dyad) &&
         (!target_.impute || std::ranges::binary_search(model().network().missing, dyad));
}

double ValuedState::weigh(Dyad dyad, double from, double to) {
  examine(dyad, from, to);
  double log_ratio = rules().reference.log_weight(to) - rules().reference.log_weight(from);
  for_each_change([&](std::uint32_t index, double step) { log_ratio += weights_[index] * step; });
  const Taper& taper = target_.taper;
  if (!taper.active()) return log_ratio;
  for_each_change([&](std::uint32_t index, double step) {
    log_ratio -= taper.strength[index] * step * (step + (2 * (statistics()[index] - taper.centre[index])));
  });
  return log_ratio;
}

}  // namespace ergmpi
