#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "engine/estimation/fit.hpp"
#include "engine/estimation/profile.hpp"
#include "engine/model/model.hpp"

namespace ergmpi {

/// Ends a fit that cannot be trusted. `fit` turns it into the outcome and the diagnosis.
struct FitFailure : std::runtime_error {
  Outcome outcome;

  FitFailure(Outcome why, const std::string& diagnosis) : std::runtime_error(diagnosis), outcome(why) {}
};

/// A fit in progress, which its stages hand to one another. `fit.estimate` holds the current coefficients.
struct Fitting {
  const Shared<Model>& shared;
  const Model& model;
  const FitOptions& options;
  Team& team;
  Observer& observer;
  Fit& fit;
  Indices free;  ///< the coefficients still to be estimated, rising
  Profile* profile = nullptr;
  Matrix observed_slopes{};  ///< from the profile, if there is one  // NOLINT(*-redundant-member-init)

  [[nodiscard]] bool is_decay(Eigen::Index coefficient) const;
  [[nodiscard]] bool is_independent(Eigen::Index coefficient) const;
  [[nodiscard]] Indices free_but_decays() const;
  [[nodiscard]] Indices free_independent() const;
  /// Those that `advance` has stopped estimating, because a step would have taken them below their range.
  [[nodiscard]] Indices decays_at_limit() const;

  /// Stops estimating the coefficient, and any decay that belongs to it.
  void hold(Eigen::Index coefficient, double value);
  /// Adds `step` to the weights of those statistics. A decay moves to match, to first order, within its range.
  void advance(const Indices& moved, const Vector& step);
  /// Brings `fit.observed` up to date with the decays, or with the profile.
  void reobserve();
  /// How fast each free statistic's weight changes with its coefficient: 1, but for decays.
  [[nodiscard]] Vector weight_slopes() const;
  /// Stores the covariance of the free statistics' weights as that of the coefficients.
  void set_covariance(const Matrix& of_weights);
  /// One entry for each coefficient, from the standard deviations of the free weights.
  [[nodiscard]] std::vector<double> coefficient_errors(const Vector& of_weights) const;
};

}  // namespace ergmpi
