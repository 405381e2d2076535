#pragma once

#include <optional>

#include "engine/estimation/point_cloud.hpp"

namespace ergmpi {

/// The log-likelihood near the coefficients of a sample, by importance weights, as a function of the step from them.
/// With unobserved dyads, imputed networks take the observed one's place.
class SampleLikelihood {
 public:
  /// `imputed` is null if every dyad is observed.
  SampleLikelihood(const Draws& draws, const Draws* imputed, std::span<const double> observed, const Indices& free);

  /// Makes it the quadratic with this information, for a `Profile`. Its information is a small difference between the
  /// covariance and the profile's slopes, which the sample's own covariance is too rough to give.
  void assume_information(const Matrix& information);

  [[nodiscard]] Expansion at(const Vector& step) const;

  /// The observed statistics less the sample's mean.
  [[nodiscard]] const Vector& gap() const { return gap_; }
  [[nodiscard]] const Matrix& covariance() const { return covariance_; }
  /// How far a step moves the sample's mean, in its standard deviations.
  [[nodiscard]] double length_of(const Vector& step) const;
  /// The step that would close the gap if the statistics were normal.
  [[nodiscard]] Vector normal_step() const;
  /// The squared length that Monte Carlo error alone would give that step.
  [[nodiscard]] double noise() const;
  /// The Monte Carlo standard errors of the maximum.
  [[nodiscard]] Vector mc_errors(const Maximum& maximum) const;

 private:
  /// Of the reweighted gap times `transform`.
  [[nodiscard]] Vector mc_variances(const Vector& step, const Matrix& transform) const;

  std::size_t chains_;
  PointCloud simulated_;
  std::optional<PointCloud> imputed_;
  Vector gap_;
  Matrix covariance_;
  Matrix safe_information_;
  std::optional<Matrix> assumed_;
};

}  // namespace ergmpi
