#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/terms/term.hpp"

namespace ergmpi {

class TermCall;

/// Statistics that each add up a weight f(count) over actors, ties or pairs: the count is a degree or of partners.
struct CountWeights {
  /// f(count + 1) - f(count), for one statistic. `decay` is the second coefficient of a curved term.
  using Step = std::function<double(std::size_t statistic, std::uint32_t count, double decay)>;

  std::vector<double> at_zero;  ///< f(0), for each statistic
  Step step;
  bool never_negative = true;
  bool at_most_one = false;
  std::optional<Decay> decay = std::nullopt;  ///< if curved: then the statistics are Σ f and its derivative

  [[nodiscard]] std::size_t size() const { return at_zero.size(); }
  /// Appends to the term the empty graph's statistics and the bounds of a sum over `units` actors or pairs.
  void describe_sum(double units, Term& term) const;
};

/// 1 if from[k] ≤ count < to[k].
CountWeights range_weights(std::vector<std::uint32_t> from, std::vector<std::uint32_t> to);
/// 1 if the count is counts[k].
CountWeights exact_weights(const std::vector<std::uint32_t>& counts);
/// The ways to choose sizes[k] ≥ 1 of the count.
CountWeights star_weights(std::vector<std::uint32_t> sizes);
/// exp(α) (1 - (1 - exp(-α))^count), for the call's `decay`: as α if `fixed`, else as its starting value.
CountWeights geometric_weights(const TermCall& call);

/// The binomial coefficient.
double choose(std::uint32_t from, std::uint32_t size);

/// Weights and their steps, tabulated as far as the counts have gone: as statistics, and times the coefficients.
class WeightTable {
  struct Row {
    double step_score;
    double weight_score;
    std::uint32_t steps;  ///< where its steps begin in `entries_`; its weights follow
    std::uint32_t weights;
    std::uint32_t end;
  };

  const Row& row(std::uint32_t count) {
    if (count >= size_) [[unlikely]] {
      extend_to(count);
    }
    return rows_[count];
  }

 public:
  WeightTable(std::shared_ptr<const CountWeights> weights, std::span<const double> coefficients);

  double step_score(std::uint32_t count) { return row(count).step_score; }
  double weight_score(std::uint32_t count) { return row(count).weight_score; }

  /// `step_score` for counts up to `most`, without the check of each. Valid until the table is used again.
  auto step_scores_up_to(std::uint32_t most) {
    row(most);
    return [rows = rows_.data()](std::uint32_t count) { return rows[count].step_score; };
  }

  void add_step(std::uint32_t count, double times, double* statistics) {
    const Row& found = row(count);
    add(found.steps, found.weights, times, statistics);
  }
  void add_weight(std::uint32_t count, double times, double* statistics) {
    const Row& found = row(count);
    add(found.weights, found.end, times, statistics);
  }

 private:
  void add(std::uint32_t begin, std::uint32_t end, double times, double* statistics) const {
    for (std::uint32_t k = begin; k < end; ++k) statistics[entries_[k].index] += times * entries_[k].value;
  }
  void extend_to(std::uint32_t count);
  double store(std::size_t statistic, double value);

  std::uint32_t size_ = 0;
  std::vector<Row> rows_;
  SparseRow entries_;
  std::shared_ptr<const CountWeights> weights_;
  std::vector<double> coefficients_;  ///< 0 for a derivative, which does not enter the log-odds
  double decay_ = 0;
  std::vector<double> next_weights_;
};

}  // namespace ergmpi
