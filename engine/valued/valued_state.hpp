#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/sampling/dyad_table.hpp"
#include "engine/sampling/target.hpp"
#include "engine/valued/valued_model.hpp"

namespace ergmpi {

/// A valued network and its statistics. A change is first examined, and then committed or not.
class ValuedNetwork {
 public:
  /// With a `table` that is exact, a dyad's weights are looked up instead of computed.
  ValuedNetwork(const Model& model, const TieList& ties, std::span<const double> coefficients,
                const DyadTable* table = nullptr);
  ValuedNetwork(const ValuedNetwork&) = delete;  // the trackers refer to this graph
  ValuedNetwork& operator=(const ValuedNetwork&) = delete;

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const ValuedModel& rules() const { return rules_; }
  [[nodiscard]] const ValuedGraph& graph() const { return graph_; }
  [[nodiscard]] const std::vector<double>& statistics() const { return statistics_; }
  /// Of the values.
  [[nodiscard]] double total() const { return total_; }

  /// Finds what giving the dyad, whose value is `from`, the value `to` would change.
  void examine(Dyad dyad, double from, double to);
  /// Calls `visit(statistic, change)` for each statistic that the examined change may move.
  void for_each_change(const auto& visit) const {
    for (const SparseEntry& entry : row_) visit(entry.index, entry.value * form_steps_[rules_.form_of[entry.index]]);
    for (const std::uint32_t index : dependent_) visit(index, steps_[index]);
  }
  /// Carries out the examined change.
  void commit();
  void change(Dyad dyad, double to) {
    examine(dyad, graph_.at(dyad), to);
    commit();
  }

 private:
  struct Part {
    std::unique_ptr<ValuedTracker> tracker;
    std::uint32_t first;
  };

  const Model& model_;
  const ValuedModel& rules_;
  const DyadTable* table_;
  ValuedGraph graph_;
  std::vector<Part> parts_;
  std::vector<std::uint32_t> dependent_;
  std::vector<double> statistics_;
  double total_ = 0;

  Dyad dyad_{};  ///< this and the rest describe the examined change
  double from_ = 0;
  double to_ = 0;
  RowView row_;
  SparseRow computed_row_;
  std::vector<double> form_steps_;
  std::vector<double> steps_;  ///< of the dependent statistics
};

/// A valued network under a distribution: the state of a chain.
class ValuedState : public ValuedNetwork {
 public:
  /// A dyad that has no tie takes the least value that the reference allows.
  ValuedState(const Model& model, const Target& target, const TieList& ties);

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }
  [[nodiscard]] bool is_free(Dyad dyad) const { return !restricted_ || is_left_free(dyad); }

  /// Examines the change, and returns the logarithm of the density after it over the density before it.
  double weigh(Dyad dyad, double from, double to);

 private:
  [[nodiscard]] bool is_left_free(Dyad dyad) const;

  Target target_;
  std::vector<double> weights_;
  bool restricted_;
};

}  // namespace ergmpi
