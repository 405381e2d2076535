#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "engine/formula/expression.hpp"
#include "engine/network/network.hpp"

namespace ergmpi {

/// A finite number for each dyad: one of its own for those listed, and one for all the rest. Memory grows with the
/// list.
class DyadValues {
 public:
  /// The dyads are canonical, sorted and distinct.
  DyadValues(const Shape& shape, std::vector<Dyad> dyads, std::vector<double> values, double rest);

  [[nodiscard]] std::span<const Dyad> dyads() const { return dyads_; }
  [[nodiscard]] std::span<const double> values() const { return values_; }
  [[nodiscard]] double rest() const { return rest_; }

  /// The dyad must be canonical.
  [[nodiscard]] double operator()(Dyad dyad) const {
    if (!matrix_.empty()) return matrix_[(std::size_t{dyad.tail} * actors_) + dyad.head];
    const Dyad* last = dyads_.data() + row_begin_[dyad.tail + 1];
    const Dyad* found = std::lower_bound(dyads_.data() + row_begin_[dyad.tail], last, dyad);
    return found != last && *found == dyad ? values_[static_cast<std::size_t>(found - dyads_.data())] : rest_;
  }

 private:
  Actor actors_;
  std::vector<Dyad> dyads_;
  std::vector<double> values_;
  double rest_;
  std::vector<std::size_t> row_begin_;
  std::vector<double> matrix_;  ///< only if it is small, or not much larger than the list
};

/// A covariate's name, in quotes or not, or an expression of covariates such as log(km + 1) or t(advice).
DyadValues read_covariate(const Expression& covariate, const Network& network);

}  // namespace ergmpi
