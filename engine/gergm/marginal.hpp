#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/network/network.hpp"
#include "engine/network/tie_list.hpp"
#include "engine/support/observer.hpp"

namespace ergmpi {

/// The distribution function F that takes a tie's standardised residual into the interval from 0 to 1.
struct TieTransform {
  bool cauchy = true;        ///< otherwise normal
  bool logarithmic = false;  ///< whether it is the values' logarithms that are regressed
};

/// The regression of a GERGM: a dyad's share is x = F((y - z'β) / s).
///
/// Its parameters are on a scale where each has an information of about one for each dyad: first β for covariates made
/// orthonormal, in units of the starting scale, and last the logarithm of s over that scale.
class Marginal {
 public:
  /// Throws an InputError if the formula is not one of independent terms, or the values do not suit the transform.
  Marginal(const Network& network, const std::string& formula, TieTransform transform, Observer& observer);

  /// The shares at some parameters, with what their derivatives need. Vectors have an entry for each dyad.
  struct Point {
    TieList shares;       ///< of all the dyads, in order
    double log_jacobian;  ///< of the map from values to shares: the log-likelihood of the plain regression
    Vector score;         ///< of that, in the parameters
    Matrix share_slopes;  ///< by dyad and parameter
  };
  [[nodiscard]] Point at(const Vector& parameters) const;

  /// Near the maximum of the plain regression.
  [[nodiscard]] const Vector& start() const { return start_; }

  /// Those of β, and then "scale".
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] Vector coefficients(const Vector& parameters) const;
  /// Of those, in the parameters.
  [[nodiscard]] Matrix coefficient_slopes(const Vector& parameters) const;

 private:
  void read_values(const Network& network, Observer& observer);
  Matrix read_covariates(const Network& network, const std::string& formula, Observer& observer);
  void fit_start();

  TieTransform transform_;
  std::vector<std::string> names_;
  std::vector<Dyad> dyads_;
  Vector values_;
  Matrix whitening_;
  Matrix covariates_;  ///< whitened
  double unit_ = 1;    ///< the starting scale
  Vector start_;
};

}  // namespace ergmpi
