#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/terms/term_call.hpp"

namespace ergmpi {

/// The trackers of several terms, whose statistics stand in a row, as one.
class JoinedTracker final : public Tracker {
 public:
  JoinedTracker(const std::vector<Term>& terms, const Tracking& tracking);

  double score(Dyad dyad, bool tied) override;
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override;
  [[nodiscard]] bool has_state() const override;
  void before_toggle(Dyad dyad, bool tied) override;

 private:
  struct Part {
    std::unique_ptr<Tracker> tracker;
    std::size_t first;
  };

  std::vector<Part> parts_;
};

/// The terms of a formula inside an operator that mixes their statistics, and so takes no offset or estimated decay.
std::vector<Term> plain_terms(const Expression& formula, const Network& network);

/// What Sum() and Prod() are given: `formulas`, whose left sides weigh their statistics, and a `label`.
struct Combination {
  /// A left side may be the word `total`, for weights of 1, or `average`, for equal ones that add up to 1.
  Combination(const TermCall& call, std::string_view total, std::string_view average, const std::string& prefix);
  Combination() = default;

  std::vector<Term> terms;
  std::vector<SparseRow> shares;   ///< for each of the terms' statistics, its weight in each result
  std::vector<std::string> names;  ///< of the results
};

/// The results, as one term.
Term linear_combination(Combination parts);

}  // namespace ergmpi
