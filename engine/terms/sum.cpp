// Sum(): linear combinations of statistics.

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/evaluate.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

struct Combination {
  std::vector<Term> terms;
  std::vector<SparseRow> shares;  ///< for each of the terms' statistics, what it adds to each sum
  std::size_t sums = 0;
};

class SumTracker final : public Tracker {
 public:
  SumTracker(std::shared_ptr<const Combination> combination, const Tracking& tracking)
      : combination_(std::move(combination)), changes_(combination_->shares.size()) {
    std::vector<double> coefficients;
    for (const SparseRow& shares : combination_->shares) {
      coefficients.push_back(0);
      for (const auto [sum, share] : shares) coefficients.back() += share * tracking.coefficients[sum];
    }
    std::size_t first = 0;
    for (const Term& term : combination_->terms) {
      const auto own = std::span(coefficients).subspan(first, term.names.size());
      parts_.push_back({tracker_of(term, {tracking.graph, own, tracking.members, tracking.typical_ties}), first});
      first += own.size();
    }
  }

  double score(Dyad dyad, bool tied) override {
    double total = 0;
    for (const Part& part : parts_) total += part.tracker->score(dyad, tied);
    return total;
  }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    for (const Part& part : parts_) part.tracker->add_change(dyad, tied, sign, &changes_[part.first]);
    for (std::size_t k = 0; k < changes_.size(); ++k) {
      for (const auto [sum, share] : combination_->shares[k]) statistics[sum] += share * changes_[k];
      changes_[k] = 0;
    }
  }
  [[nodiscard]] bool has_state() const override {
    return std::any_of(parts_.begin(), parts_.end(), [](const Part& part) { return part.tracker->has_state(); });
  }
  void before_toggle(Dyad dyad, bool tied) override {
    for (const Part& part : parts_) part.tracker->before_toggle(dyad, tied);
  }

 private:
  struct Part {
    std::unique_ptr<Tracker> tracker;
    std::size_t first;
  };

  std::shared_ptr<const Combination> combination_;
  std::vector<Part> parts_;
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

/// Appends the shares that a formula's left side gives its statistics, and returns how many sums they make.
std::size_t append_shares(Value weights, std::size_t statistics, std::vector<SparseRow>& shares) {
  if (weights.type == Value::Type::text) {
    const std::string preset = weights.size() == 1 ? weights.text(0).value_or("") : "";
    if (preset != "sum" && preset != "mean") throw InputError(R"(A left side must be numbers, "sum" or "mean".)");
    weights = Value::of(std::vector(statistics, preset == "sum" ? 1 : 1 / static_cast<double>(statistics)));
    weights.columns = statistics;
  }
  const bool matrix = weights.columns > 0;
  if (matrix ? weights.columns != statistics : weights.size() != 1 && weights.size() != statistics) {
    throw InputError(fmt::format("The weights do not fit the formula's {} statistics.", statistics));
  }
  if (!std::all_of(weights.numbers.begin(), weights.numbers.end(),
                   [](double weight) { return std::isfinite(weight); })) {
    throw InputError("The weights must be finite.");
  }
  const std::size_t sums = matrix ? weights.size() / statistics : statistics;
  for (std::uint32_t k = 0; k < statistics; ++k) {
    const RowWriter add(shares.emplace_back(), 0);
    if (!matrix) add(k, weights.numbers[k % weights.size()]);
    for (std::size_t sum = 0; matrix && sum < sums; ++sum) add(sum, weights.numbers[(k * sums) + sum]);
  }
  return sums;
}

Combination read_combination(const TermCall& call) {
  const Expression& written = call.expression("formulas");
  Combination combination;
  for (const Expression& formula :
       written.is_call("list") || written.is_call("c") ? written.operands : std::vector{written}) {
    std::size_t statistics = 0;
    for (Term& term : build_terms(formula, call.network)) {
      if (!term.decays.empty()) throw InputError("A decay cannot be estimated inside Sum(); add fixed=TRUE.");
      if (!term.offset.empty()) throw InputError("Put offset() around the whole Sum().");
      statistics += term.names.size();
      combination.terms.push_back(std::move(term));
    }
    const bool weighted = formula.is_operation("~") && formula.operands.size() == 2;
    const std::size_t sums =
        append_shares(weighted ? evaluate(formula.operands[0]) : Value::of({1}), statistics, combination.shares);
    if (combination.sums != 0 && sums != combination.sums)
      throw InputError("Each formula must give the same number of statistics.");
    combination.sums = sums;
    require_statistics(combination.shares.size());
  }
  return combination;
}

std::vector<std::string> sum_names(const TermCall& call, std::size_t sums) {
  const Value labels = evaluate(call.expression("label"));
  if (labels.size() != 1 && labels.size() != sums)
    throw InputError(fmt::format("There are {} labels for {} sums.", labels.size(), sums));
  std::vector<std::string> names;
  for (std::size_t k = 0; k < sums; ++k) {
    names.push_back(labels.size() == sums ? labels.text(k).value_or("NA")
                                          : fmt::format("{}{}", labels.text(0).value_or("NA"), k + 1));
  }
  return prefixed(labels.as_is ? "" : "Sum~", names);
}

/// Sets the empty graph's sums, and lower bounds where every share is positive.
void describe_sums(const Combination& combination, Term& whole) {
  whole.on_empty_graph.assign(combination.sums, 0);
  whole.lowest.assign(combination.sums, 0);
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

Term linear_combination(TermCall& call) {
  const auto combination = std::make_shared<const Combination>(read_combination(call));
  Term whole;
  whole.names = sum_names(call, combination->sums);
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

}  // namespace

Declarations sum_terms() {
  return {
      {"Sum",
       {},
       {takes::formula("formulas"), takes::levels("label", "")},
       Suits::any,
       Dependence::general,
       "The sum of a list of formulas, each times its left side: a number, a vector, a matrix, \"sum\" or \"mean\".",
       linear_combination}};
}

}  // namespace ergmpi
