// Sum(): linear combinations of statistics.

#include <cmath>

#include "engine/terms/combination.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

class SumTracker final : public Tracker {
 public:
  SumTracker(std::shared_ptr<const Combination> combination, const Tracking& tracking)
      : combination_(std::move(combination)),
        parts_(combination_->terms,
               {tracking.graph, coefficients_of_parts(tracking.coefficients), tracking.members, tracking.typical_ties}),
        changes_(combination_->shares.size()) {}

  double score(Dyad dyad, bool tied) override { return parts_.score(dyad, tied); }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    parts_.add_change(dyad, tied, sign, changes_.data());
    for (std::size_t k = 0; k < changes_.size(); ++k) {
      for (const auto [sum, share] : combination_->shares[k]) statistics[sum] += share * changes_[k];
      changes_[k] = 0;
    }
  }
  [[nodiscard]] bool has_state() const override { return parts_.has_state(); }
  void before_toggle(Dyad dyad, bool tied) override { parts_.before_toggle(dyad, tied); }

 private:
  [[nodiscard]] std::vector<double> coefficients_of_parts(std::span<const double> of_sums) const {
    std::vector<double> coefficients;
    for (const SparseRow& shares : combination_->shares) {
      coefficients.push_back(0);
      for (const auto [sum, share] : shares) coefficients.back() += share * of_sums[sum];
    }
    return coefficients;
  }

  std::shared_ptr<const Combination> combination_;
  JoinedTracker parts_;
  std::vector<double> changes_;
};

struct SumWeights final : DyadWeights {
  /// The end of the row serves as scratch space for the parts.
  void append(Dyad dyad, std::uint32_t first, SparseRow& row) const override {
    const std::size_t begin = row.size();
    parts->append(dyad, 0, row);
    const std::size_t end = row.size();
    const RowWriter add(row, first);
    for (std::size_t k = begin; k < end; ++k) {
      for (const auto [sum, share] : shares[row[k].index]) add(sum, share * row[k].value);
    }
    row.erase(row.begin() + static_cast<std::ptrdiff_t>(begin), row.begin() + static_cast<std::ptrdiff_t>(end));
  }

  std::shared_ptr<const DyadWeights> parts;
  std::vector<SparseRow> shares;
};

/// Sets the empty graph's sums, and lower bounds where every share is positive.
void describe_sums(const Combination& combination, Term& whole) {
  whole.on_empty_graph.assign(combination.names.size(), 0);
  whole.lowest.assign(combination.names.size(), 0);
  const SparseRow* shares = combination.shares.data();
  for (const Term& term : combination.terms) {
    for (std::size_t k = 0; k < term.names.size(); ++k) {
      for (const auto [sum, share] : *shares++) {
        whole.on_empty_graph[sum] += term.on_empty_graph.empty() ? 0 : share * term.on_empty_graph[k];
        whole.lowest[sum] += term.lowest.empty() || share < 0 ? -HUGE_VAL : share * term.lowest[k];
      }
    }
  }
}

}  // namespace

Term linear_combination(Combination parts) {
  const auto combination = std::make_shared<const Combination>(std::move(parts));
  Term whole;
  whole.names = combination->names;
  for (const Term& term : combination->terms) inherit(whole, term);
  describe_sums(*combination, whole);
  if (whole.dependence != Dependence::none) {
    whole.track = [combination](const Tracking& tracking) {
      return std::make_unique<SumTracker>(combination, tracking);
    };
    return whole;
  }
  const auto weights = std::make_shared<SumWeights>();
  weights->parts = joined(combination->terms).weights;
  weights->shares = combination->shares;
  whole.weights = weights;
  whole.lowest.clear();
  return whole;
}

Declarations sum_terms() {
  return {{"Sum",
           {},
           {takes::formula("formulas"), takes::levels("label", "")},
           Suits::any,
           Dependence::general,
           R"(The sum of a list of formulas, each times its left side: a number, a vector, a matrix, "sum" or "mean".)",
           [](TermCall& call) { return linear_combination({call, "sum", "mean", "Sum~"}); }}};
}

}  // namespace ergmpi
