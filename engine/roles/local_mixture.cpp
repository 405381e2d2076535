#include "engine/roles/local_mixture.hpp"

#include <cmath>
#include <utility>

#include "engine/estimation/logit_rows.hpp"

namespace ergmpi {
namespace {

using Eigen::Index;

auto coefficients_of(const Mixture& mixture, Index role) {
  const std::size_t each = mixture.coefficients.size() / mixture.roles();
  return as_vector(std::span(mixture.coefficients).subspan(role * each, each));
}

double squared_length(const Matrix& metric, const Vector& step) { return step.dot(metric.lazyProduct(step)); }

/// What a packed expansion is multiplied by to give its value after the step.
void pack_step(const Vector& step, Vector& packed) {
  packed[0] = 1;
  packed.segment(1, step.size()) = step;
  for (Index j = 0, entry = 1 + step.size(); j < step.size(); ++j) {
    for (Index k = 0; k <= j; ++k) packed[entry++] = -step[j] * step[k] * (j == k ? 0.5 : 1);
  }
}

Matrix unpack_information(const Vector& packed, Index size) {
  Matrix information(size, size);
  for (Index j = 0, entry = 1 + size; j < size; ++j) {
    for (Index k = 0; k <= j; ++k) information(j, k) = information(k, j) = packed[entry++];
  }
  return information;
}

/// The step that maximises a quadratic within a radius, to 1% of it: Newton's method on the damping (Moré and
/// Sorensen).
Vector bounded_step(const Matrix& information, const Vector& gradient, const Matrix& metric, double radius) {
  double damping = MixtureObjective::ridge;
  for (int tries = 0;; ++tries) {
    const Matrix damped = information + (damping * metric);
    Vector step = solve_symmetric(damped, gradient);
    const Vector pull = metric.lazyProduct(step);
    const double length = std::sqrt(step.dot(pull));
    if (length <= radius) return step;
    if (length <= 1.01 * radius || tries == 20) return step * (radius / length);
    damping += ((length / radius) - 1) * length * length / pull.dot(solve_symmetric(damped, pull).col(0));
  }
}

/// Turns each row of log-weights into probabilities, and passes on the logarithm of its total.
template <class Take>
void normalise_rows(Matrix& scores, Take take_log_total) {
  for (Index ego = 0; ego < scores.rows(); ++ego) {
    auto row = scores.row(ego);
    const double top = row.maxCoeff();
    for (double& score : row) score = score > top - 100 ? std::exp(score - top) : 0;
    const double total = row.sum();
    row *= 1 / total;
    take_log_total(ego, top + std::log(total));
  }
}

}  // namespace

void LocalMixture::centre_at(Mixture mixture) {
  centre_ = std::move(mixture);
  const Index egos = objective_->weights.size();
  const auto packed = static_cast<Index>(packed_size(objective_->metric.rows()));
  expansions_.resize(packed, egos * static_cast<Index>(centre_.roles()));
  objective_->expand(centre_, expansions_);

  Matrix scores = logliks_by_role();
  for (Index role = 0; role < scores.cols(); ++role) scores.col(role).array() += std::log(centre_.shares[role]);
  ego_logliks_.resize(egos);
  normalise_rows(scores, [&](Index ego, double log_total) { ego_logliks_[ego] = log_total; });
}

Matrix LocalMixture::logliks_by_role() const {
  return expansions_.row(0).reshaped(objective_->weights.size(), centre_.roles());
}

double LocalMixture::penalty(const Mixture& mixture) const {
  double sum = 0;
  for (Index role = 0; std::cmp_less(role, mixture.roles()); ++role) {
    sum += squared_length(objective_->metric, coefficients_of(mixture, role));
  }
  return MixtureObjective::ridge * sum / 2;
}

double LocalMixture::rise_over(const LocalMixture& other) const {
  return objective_->weights.dot(ego_logliks_ - other.ego_logliks_) + penalty(other.centre_) - penalty(centre_);
}

double LocalMixture::expect(const Mixture& mixture, Matrix& membership) const {
  const Index egos = ego_logliks_.size();
  membership.resize(egos, static_cast<Index>(mixture.roles()));
  Vector step(expansions_.rows());
  for (Index role = 0; role < membership.cols(); ++role) {
    pack_step(coefficients_of(mixture, role) - coefficients_of(centre_, role), step);
    membership.col(role).noalias() = expansions_.middleCols(role * egos, egos).transpose() * step;
    membership.col(role).array() += std::log(mixture.shares[role]) - ego_logliks_.array();
  }
  double rise = penalty(centre_) - penalty(mixture);
  normalise_rows(membership, [&](Index ego, double log_total) { rise += objective_->weights[ego] * log_total; });
  return rise;
}

Vector LocalMixture::pooled(const Matrix& membership, Index role) const {
  const Vector weights = membership.col(role).cwiseProduct(objective_->weights);
  return expansions_.middleCols(role * weights.size(), weights.size()) * weights;
}

Matrix LocalMixture::information(const Matrix& membership, Index role) const {
  return unpack_information(pooled(membership, role), objective_->metric.rows());
}

double LocalMixture::maximise(const Matrix& membership, double radius, Mixture& mixture) const {
  const Matrix& metric = objective_->metric;
  const Index size = metric.rows();
  constexpr double least_share = 1e-40;  // of an empty role, whose logarithm must stay finite
  const double egos = objective_->weights.sum();
  double furthest = 0;
  for (Index role = 0; role < membership.cols(); ++role) {
    const Vector sum = pooled(membership, role);
    const auto centre = coefficients_of(centre_, role);
    const Vector gradient = sum.segment(1, size) - (MixtureObjective::ridge * metric.lazyProduct(centre));
    const Vector step = bounded_step(unpack_information(sum, size), gradient, metric, radius);
    Vector::Map(&mixture.coefficients[role * size], size) = centre + step;
    mixture.shares[role] = std::max(least_share, membership.col(role).dot(objective_->weights) / egos);
    furthest = std::max(furthest, squared_length(metric, step));
  }
  return std::sqrt(furthest);
}

std::vector<bool> separated_coefficients(const Matrix& information, const Matrix& metric) {
  // The penalty's part in a variance is near 1e-6 for a sound estimate, and above 0.02 for one that would run away.
  const Matrix penalty = MixtureObjective::ridge * metric;
  const Matrix variance = invert_symmetric(information + penalty);
  std::vector<bool> separated(metric.rows());
  for (Index index = 0; index < metric.rows(); ++index) {
    separated[index] = squared_length(penalty, variance.col(index)) > 1e-3 * variance(index, index);
  }
  return separated;
}

}  // namespace ergmpi
