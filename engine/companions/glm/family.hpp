#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/network/network.hpp"

namespace ergmpi {

class Model;

/// The law of a dyad's value, given its linear predictor.
enum class Family : std::uint8_t { binomial, poisson, gaussian };
inline constexpr std::array<std::string_view, 3> family_names{"binomial", "poisson", "gaussian"};

inline std::string_view family_name(Family family) { return family_names.at(static_cast<std::size_t>(family)); }

/// One observation's log-likelihood under the canonical link, but for constants, and its two derivatives.
struct RowFit {
  double value;
  double residual;
  double weight;
};

inline RowFit fit_row(Family family, double predictor, double response) {
  if (family == Family::gaussian) {
    const double residual = response - predictor;
    return {-residual * residual / 2, residual, 1};
  }
  if (family == Family::poisson) {
    const double mean = std::exp(predictor);
    return {(response * predictor) - mean, response - mean, mean};
  }
  // In terms of the less likely outcome, so that neither tail is lost to rounding.
  const double odds = std::exp(-std::abs(predictor));
  const double rarer = odds / (1 + odds);
  const double likelier = predictor > 0 ? 1 : 0;
  return {((response - likelier) * predictor) - std::log(1 + odds),
          (response - likelier) + (predictor > 0 ? rarer : -rarer), rarer * (1 - rarer)};
}

/// Why the family cannot have that value, as in "is not 0 or 1"; empty if it can.
std::string objection_to_value(Family family, double value);

inline double tie_value(const Network& network, std::size_t tie) {
  return network.response.valued() ? network.response.values[tie] : 1;
}

/// The observed dyads of one or more networks, zeros included.
struct ResponseSummary {
  Family family = Family::binomial;
  double rows = 0;
  double mean = 0;
  double variance = 0;
  double log_factorials = 0;  ///< of counts

  ResponseSummary() = default;
  /// Throws an InputError if the values are all the same.
  ResponseSummary(Family law, std::span<const NamedNetwork> periods);

  /// The estimate of a model that has nothing else.
  [[nodiscard]] double intercept() const;
  /// What a sum of `RowFit`s is divided by, to be about as sharp as a log-likelihood in any units.
  [[nodiscard]] double scale() const { return family == Family::gaussian ? variance : 1; }
};

/// The formula's terms as covariates, whatever the ties' values. Throws an InputError if one depends on other dyads.
Model covariate_model(Network network, const std::string& formula);

}  // namespace ergmpi
