#include "engine/terms/combination.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/evaluate.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

Value left_side_weights(const Expression& formula, std::size_t statistics, std::string_view total,
                        std::string_view average) {
  if (!formula.is_operation("~") || formula.operands.size() != 2) return Value::of({1});
  Value weights = evaluate(formula.operands[0]);
  if (weights.type != Value::Type::text) return weights;
  const std::string word = weights.size() == 1 ? weights.text(0).value_or("") : "";
  if (word != total && word != average) {
    throw InputError(fmt::format(R"(A left side must be numbers, "{}" or "{}".)", total, average));
  }
  weights = Value::of(std::vector(statistics, word == total ? 1 : 1 / static_cast<double>(statistics)));
  weights.columns = statistics;
  return weights;
}

/// Appends the shares that a formula's left side gives its statistics, and returns how many results they make.
std::size_t append_shares(const Value& weights, std::size_t statistics, std::vector<SparseRow>& shares) {
  const bool matrix = weights.columns > 0;
  if (matrix ? weights.columns != statistics : weights.size() != 1 && weights.size() != statistics) {
    throw InputError(fmt::format("The weights do not fit the formula's {} statistics.", statistics));
  }
  if (!std::all_of(weights.numbers.begin(), weights.numbers.end(),
                   [](double weight) { return std::isfinite(weight); })) {
    throw InputError("The weights must be finite.");
  }
  const std::size_t results = matrix ? weights.size() / statistics : statistics;
  require_statistics(results);
  for (std::uint32_t k = 0; k < statistics; ++k) {
    const RowWriter add(shares.emplace_back(), 0);
    if (!matrix) add(k, weights.numbers[k % weights.size()]);
    for (std::size_t result = 0; matrix && result < results; ++result)
      add(result, weights.numbers[(k * results) + result]);
  }
  return results;
}

std::vector<std::string> result_names(const Value& labels, std::size_t results, const std::string& prefix) {
  if (labels.size() != 1 && labels.size() != results) {
    throw InputError(fmt::format("There are {} labels for {} statistics.", labels.size(), results));
  }
  std::vector<std::string> names;
  names.reserve(results);
  for (std::size_t k = 0; k < results; ++k) {
    names.push_back(labels.size() == results ? labels.text(k).value_or("NA")
                                             : fmt::format("{}{}", labels.text(0).value_or("NA"), k + 1));
  }
  return prefixed(labels.as_is ? "" : prefix, names);
}

}  // namespace

JoinedTracker::JoinedTracker(const std::vector<Term>& terms, const Tracking& tracking) {
  std::size_t first = 0;
  for (const Term& term : terms) {
    const auto own = tracking.coefficients.subspan(first, term.names.size());
    parts_.push_back({tracker_of(term, {tracking.graph, own, tracking.members, tracking.typical_ties}), first});
    first += own.size();
  }
}

double JoinedTracker::score(Dyad dyad, bool tied) {
  double total = 0;
  for (const Part& part : parts_) total += part.tracker->score(dyad, tied);
  return total;
}

void JoinedTracker::add_change(Dyad dyad, bool tied, double sign, double* statistics) {
  for (const Part& part : parts_) part.tracker->add_change(dyad, tied, sign, statistics + part.first);
}

bool JoinedTracker::has_state() const {
  return std::any_of(parts_.begin(), parts_.end(), [](const Part& part) { return part.tracker->has_state(); });
}

void JoinedTracker::before_toggle(Dyad dyad, bool tied) {
  for (const Part& part : parts_) part.tracker->before_toggle(dyad, tied);
}

std::vector<Term> plain_terms(const Expression& formula, const Network& network) {
  std::vector<Term> terms = build_terms(formula, network);
  for (const Term& term : terms) {
    if (!term.decays.empty()) throw InputError("A decay cannot be estimated inside this operator; add fixed=TRUE.");
    if (!term.offset.empty()) throw InputError("Put offset() around the whole operator.");
  }
  return terms;
}

Combination::Combination(const TermCall& call, std::string_view total, std::string_view average,
                         const std::string& prefix) {
  const Expression& written = call.expression("formulas");
  std::size_t results = 0;
  for (const Expression& formula :
       written.is_call("list") || written.is_call("c") ? written.operands : std::vector{written}) {
    std::size_t statistics = 0;
    for (Term& term : plain_terms(formula, call.network)) {
      statistics += term.names.size();
      terms.push_back(std::move(term));
    }
    const std::size_t made = append_shares(left_side_weights(formula, statistics, total, average), statistics, shares);
    if (made == 0 || (results != 0 && made != results)) {
      throw InputError("Each formula must give the same number of statistics.");
    }
    results = made;
    require_statistics(shares.size());
  }
  names = result_names(evaluate(call.expression("label")), results, prefix);
}

}  // namespace ergmpi
