#pragma once

#include <functional>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/roles/mixture.hpp"

namespace ergmpi {

/// A mixture's pseudo-log-likelihood, which is maximised less a faint penalty.
struct MixtureObjective {
  /// The penalty is half of this times each role's squared length. It keeps a role that separates finite, at log-odds
  /// of about 15, and moves any other estimate by about a millionth of its variance.
  static constexpr double ridge = 1e-6;

  /// Fills column `role * egos + ego` with that ego's packed expansion at that role's coefficients.
  std::function<void(const Mixture& mixture, Matrix& expansions)> expand;
  Vector weights;  ///< how many times each ego counts
  Matrix metric;   ///< in which a length of coefficients is the typical log-odds that they give
};

/// The objective near one mixture, its centre, with each ego's log-likelihood in each role replaced by a quadratic.
/// Making it takes a pass over all the dyads. A step of EM on it then takes time in proportion to the egos alone.
class LocalMixture {
 public:
  explicit LocalMixture(const MixtureObjective& objective) : objective_(&objective) {}

  void centre_at(Mixture mixture);
  [[nodiscard]] const Mixture& centre() const { return centre_; }
  [[nodiscard]] double loglik() const { return objective_->weights.dot(ego_logliks_); }
  /// How much higher the objective is at this centre than at the other.
  [[nodiscard]] double rise_over(const LocalMixture& other) const;
  /// At the centre; (ego, role).
  [[nodiscard]] Matrix logliks_by_role() const;

  /// The E step: the membership probabilities (ego, role). Returns the rise of the objective over the centre.
  double expect(const Mixture& mixture, Matrix& membership) const;
  /// The M step, with no role further than `radius` from its centre. Returns how far the furthest is.
  double maximise(const Matrix& membership, double radius, Mixture& mixture) const;

  /// The information on a role's coefficients at the centre, as if memberships were known.
  [[nodiscard]] Matrix information(const Matrix& membership, Eigen::Index role) const;

 private:
  [[nodiscard]] Vector pooled(const Matrix& membership, Eigen::Index role) const;
  [[nodiscard]] double penalty(const Mixture& mixture) const;

  const MixtureObjective* objective_;
  Mixture centre_;
  Matrix expansions_;
  Vector ego_logliks_;  ///< subtracted before any sum over egos, which keeps small rises exact
};

/// Which coefficients owe their value to the penalty: their terms predict ties perfectly, or never vary.
std::vector<bool> separated_coefficients(const Matrix& information, const Matrix& metric);

}  // namespace ergmpi
