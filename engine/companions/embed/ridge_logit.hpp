#pragma once

#include <vector>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

/// A logistic regression on standardised predictors, whose ridge is the one that best predicts a random fifth of its
/// cases.
class RidgeLogit {
 public:
  /// A row for each case.
  RidgeLogit(const Matrix& predictors, const std::vector<bool>& outcomes, Random& random);

  [[nodiscard]] Vector log_odds(const Matrix& predictors) const;

 private:
  double intercept_ = 0;
  Vector slopes_;
};

}  // namespace ergmpi
