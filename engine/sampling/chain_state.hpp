#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/trackers.hpp"
#include "engine/sampling/dyad_table.hpp"
#include "engine/sampling/target.hpp"

namespace ergmpi {

/// A chain's current network and its statistics. Moves weigh a toggle here, and then commit it or not.
class ChainState {
 public:
  ChainState(const Model& model, const Target& target, std::vector<Dyad> ties);
  ChainState(const ChainState&) = delete;  // the trackers refer to this graph
  ChainState& operator=(const ChainState&) = delete;

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] const std::vector<double>& statistics() const { return statistics_; }
  [[nodiscard]] const DyadTable& table() const { return table_; }
  /// Of each kind in `table()`, from the dyad-independent terms.
  [[nodiscard]] const std::vector<double>& baseline_log_odds() const { return log_odds_; }
  /// Likewise for one dyad, exactly.
  double baseline_log_odds(Dyad dyad);

  /// Whether the network outgrows the processor's nearer caches.
  [[nodiscard]] bool is_large() const { return graph_.row_words() == 0; }
  /// Starts to fetch what toggling these dyads will read.
  void prefetch(std::span<const Dyad> dyads) const;

  /// They stand first in `graph().ties()`.
  [[nodiscard]] std::uint32_t fixed_ties() const { return fixed_ties_; }
  [[nodiscard]] std::uint32_t free_ties() const { return graph_.tie_count() - fixed_ties_; }
  /// Its place in `graph().ties()`. There must be one.
  std::uint32_t random_free_tie(Random& random) const {
    return fixed_ties_ + static_cast<std::uint32_t>(random.below(free_ties()));
  }
  [[nodiscard]] bool is_free(Dyad dyad) const { return !fixes_dyads_ || is_left_free(dyad); }
  /// Whether this toggle alone keeps the network within its constraints.
  [[nodiscard]] bool permits(Dyad dyad, bool tied) const { return !restricted_ || meets_constraints(dyad, tied); }

  /// The logarithm of the density after the toggle over the density before it.
  double weigh(Dyad dyad, bool tied) {
    double log_odds = 0;
    if (table_.exact()) [[likely]] {
      kind_ = table_.kind_of(dyad);
      log_odds = log_odds_[kind_];
    } else {
      log_odds = baseline_log_odds(dyad);
    }
    const double log_ratio = sign_of(tied) * (log_odds + trackers_.score(dyad, tied));
    return tapered_ ? log_ratio - taper_cost(dyad, tied) : log_ratio;
  }

  /// These three carry out the toggle that was weighed last.
  void add(Dyad dyad) {
    record(dyad, false);
    graph_.add(dyad);
  }
  void remove_at(std::uint32_t index) {
    record(graph_.ties()[index], true);
    graph_.remove_at(index);
  }
  void commit(Dyad dyad, bool tied) { tied ? remove_at(graph_.index_of(dyad)) : add(dyad); }

  /// Weighs and commits: a step of a move that changes several dyads, or of its undoing.
  double toggle(Dyad dyad, bool tied) {
    const double log_ratio = weigh(dyad, tied);
    commit(dyad, tied);
    return log_ratio;
  }

 private:
  static double sign_of(bool tied) { return 1 - (2 * static_cast<int>(tied)); }

  [[nodiscard]] RowView weighed_row() const { return table_.exact() ? table_.row(kind_) : RowView(row_); }
  void record(Dyad dyad, bool tied) {
    const double sign = sign_of(tied);
    for (const SparseEntry& entry : weighed_row()) statistics_[entry.index] += sign * entry.value;
    trackers_.add_scored_change(dyad, tied, sign, statistics_.data());
    trackers_.before_toggle(dyad, tied);
  }
  double taper_cost(Dyad dyad, bool tied);
  [[nodiscard]] bool is_left_free(Dyad dyad) const;
  [[nodiscard]] bool meets_constraints(Dyad dyad, bool tied) const;
  std::uint32_t put_fixed_first(std::vector<Dyad>& ties) const;

  const Model& model_;
  Target target_;
  const DyadTable& table_;
  bool fixes_dyads_;
  bool restricted_;
  bool tapered_;
  std::uint32_t fixed_ties_;  ///< they stand first among the graph's ties, where no removal disturbs them
  Graph graph_;
  Trackers trackers_;
  std::vector<double> weights_;
  std::vector<double> log_odds_;
  std::vector<double> statistics_;

  std::uint32_t kind_ = 0;  ///< of the dyad weighed last, if the table is exact
  SparseRow row_;           ///< its row, if not
  std::vector<double> change_;
};

}  // namespace ergmpi
