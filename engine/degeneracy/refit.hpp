#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/estimation/fit.hpp"

namespace ergmpi {

/// How an estimator fared on one replicate. Only the first is an estimate.
enum class Refit : std::uint8_t { estimated, infinite, recedes, not_identified, degenerate, not_converged, failed };

/// Consecutive replicates of one point.
struct Replicates {
  std::vector<double> statistics;  ///< by replicate and statistic
  std::vector<Refit> outcomes;     ///< by replicate and estimator
  std::vector<double> estimates;   ///< by replicate, estimator and coefficient; NaN where there is none
  std::vector<double> std_errors;

  void serialize(auto& archive) { archive(statistics, outcomes, estimates, std_errors); }
};

/// Fits each network with each estimator, after hiding the model's unobserved dyads. A fit that fails, in whatever
/// way, is only an outcome.
struct Refitter {
  std::vector<double> truth;
  std::vector<FitOptions> estimators;  ///< but for their offsets and seeds
  Seed seed;

  [[nodiscard]] Replicates operator()(const Model& model, std::vector<std::vector<Dyad>> networks) const;
  void serialize(auto& archive) { archive(truth, estimators, seed); }
};

/// How one estimator of one coefficient did, among the replicates that gave an estimate.
class Accuracy {
 public:
  /// The error is the estimate less the truth.
  void add(double error, double std_error);

  [[nodiscard]] double bias() const;
  [[nodiscard]] double bias_mc_error() const;
  [[nodiscard]] double rmse() const;
  /// Of the 95% Wald intervals, where there is a standard error.
  [[nodiscard]] double coverage() const { return covered_ / intervals_; }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  double intervals_ = 0;
  double covered_ = 0;
};

}  // namespace ergmpi
