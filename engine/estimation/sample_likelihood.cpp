#include "engine/estimation/sample_likelihood.hpp"

#include <cmath>

#include "engine/sampling/diagnostics.hpp"

namespace ergmpi {
namespace {

Vector cloud_variances(const PointCloud& cloud, std::size_t chains, const Vector& step, const Matrix& transform) {
  // The delta method for a self-normalised mean: each draw's influence is its weight times its deviation.
  const Vector probability = cloud.probabilities(step);
  const Vector mean = cross_product(cloud.points, probability);
  const Vector weight = probability * static_cast<double>(probability.size());
  const Matrix influence = product(weight.asDiagonal() * (cloud.points.rowwise() - mean.transpose()), transform);
  Vector variances(influence.cols());
  for (Eigen::Index k = 0; k < influence.cols(); ++k)
    variances[k] = variance_of_mean(as_span(influence.col(k)), chains);
  return variances;
}

}  // namespace

SampleLikelihood::SampleLikelihood(const Draws& draws, const Draws* imputed, std::span<const double> observed,
                                   const Indices& free)
    : chains_(draws.chains.size()),
      simulated_(PointCloud::of(draws, free, as_vector(observed)(free))),
      gap_(-simulated_.points.colwise().mean()),
      covariance_(covariance_of(simulated_.points)) {
  for (Eigen::Index k = 0; k < gap_.size(); ++k) {
    if (is_constant(draws.series(free[k]))) covariance_.row(k) = covariance_.col(k).setZero();
  }
  safe_information_ = covariance_;
  if (imputed == nullptr) return;
  imputed_ = PointCloud::of(*imputed, free, as_vector(observed)(free));
  gap_ += imputed_->points.colwise().mean();

  // The missing information is estimated too, and may seem to exceed the whole. Take off no more than leaves a fifth.
  const Matrix missing = covariance_of(imputed_->points);
  for (const double share : {1.0, 0.75, 0.5, 0.25}) {
    if (!is_positive_definite((0.8 * covariance_) - (share * missing))) continue;
    safe_information_ -= share * missing;
    break;
  }
}

void SampleLikelihood::assume_information(const Matrix& information) {
  assumed_ = information;
  // Far from its maximum a profile need not be concave.
  for (const double share : {0.1, 0.02, 0.0}) {
    const Matrix blend = information + (share * (covariance_ - information));
    if (is_positive_definite(blend - (0.003 * covariance_))) safe_information_ = blend;
  }
}

Expansion SampleLikelihood::at(const Vector& step) const {
  if (assumed_) {
    Expansion quadratic;
    quadratic.gradient = gap_ - product(*assumed_, step);
    quadratic.value = step.dot(gap_ + quadratic.gradient) / 2;
    quadratic.information = *assumed_;
    return quadratic;
  }
  Expansion expansion = simulated_.at(step);
  if (imputed_) expansion.add(imputed_->at(step), -1);
  return expansion;
}

double SampleLikelihood::length_of(const Vector& step) const {
  return std::sqrt(std::max(0.0, step.dot(covariance_.lazyProduct(step))));
}

Vector SampleLikelihood::normal_step() const { return solve_symmetric(safe_information_, gap_); }

double SampleLikelihood::noise() const {
  const Matrix to_length = solve_symmetric(safe_information_, product(covariance_, whitening(covariance_)));
  return mc_variances(Vector::Zero(gap_.size()), to_length).sum();
}

Vector SampleLikelihood::mc_errors(const Maximum& maximum) const {
  return mc_variances(maximum.at, invert_symmetric(maximum.expansion.information)).cwiseSqrt();
}

Vector SampleLikelihood::mc_variances(const Vector& step, const Matrix& transform) const {
  Vector variances = cloud_variances(simulated_, chains_, step, transform);
  if (imputed_) variances += cloud_variances(*imputed_, chains_, step, transform);
  return variances;
}

}  // namespace ergmpi
