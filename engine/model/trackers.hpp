#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/model/model.hpp"

namespace ergmpi {

/// The coefficients with `overwhelming` in place of infinity.
std::vector<double> finite_coefficients(std::span<const double> coefficients);

/// The trackers of all a model's dyad-dependent terms on one graph. Statistics are indexed as in the model.
class Trackers {
 public:
  /// The last three are as in `Tracking`. `caches` must be of this graph, which then must not change.
  Trackers(const Model& model, const Graph& graph, std::span<const double> coefficients,
           std::span<const Dyad> typical_ties, std::span<const Actor> members = {}, std::vector<std::any> caches = {});

  [[nodiscard]] const std::vector<std::any>& caches() const { return caches_; }

  /// The dependent terms' share of the dyad's log-odds.
  double score(Dyad dyad, bool tied) {
    double total = 0;
    for (Scalar& term : scalars_) {
      term.change = term.tracker->score(dyad, tied);
      total += term.coefficient * term.change;
    }
    for (const Vector& term : vectors_) total += term.tracker->score(dyad, tied);
    return total;
  }

  /// As `add_change`, for the dyad that was scored last: terms with one statistic need no second look.
  void add_scored_change(Dyad dyad, bool tied, double sign, double* statistics) {
    for (const Scalar& term : scalars_) statistics[term.index] += sign * term.change;
    for (const Vector& term : vectors_) term.tracker->add_change(dyad, tied, sign, statistics + term.first);
  }

  void add_change(Dyad dyad, bool tied, double sign, double* statistics) {
    for (Scalar& term : scalars_) term.change = term.tracker->score(dyad, tied);
    add_scored_change(dyad, tied, sign, statistics);
  }

  /// Appends the dyad's non-zero change statistics.
  void append_change(Dyad dyad, bool tied, SparseRow& row);

  void before_toggle(Dyad dyad, bool tied) {
    for (Tracker* tracker : stateful_) tracker->before_toggle(dyad, tied);
  }

  /// The indices of the dependent statistics.
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }

 private:
  /// Tracked with coefficient 1, so that its score is its change statistic.
  struct Scalar {
    std::unique_ptr<Tracker> tracker;
    std::uint32_t index;
    double coefficient;
    double change;
  };
  struct Vector {
    std::unique_ptr<Tracker> tracker;
    std::uint32_t first;
  };

  std::vector<std::any> caches_;
  std::vector<Scalar> scalars_;
  std::vector<Vector> vectors_;
  std::vector<Tracker*> stateful_;
  std::vector<std::uint32_t> indices_;
  std::vector<double> scratch_;
};

}  // namespace ergmpi
