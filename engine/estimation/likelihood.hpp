#pragma once

#include <span>
#include <vector>

#include "engine/estimation/design_sums.hpp"

namespace ergmpi {

/// A likelihood or pseudo-likelihood that is a sum over dyads, as a function of the statistics' weights.
class Likelihood {
 public:
  virtual ~Likelihood() = default;

  /// Makes it the one for the decays among these coefficients.
  virtual void use_decays(std::span<const double> coefficients) = 0;
  [[nodiscard]] virtual Expansion at(std::span<const double> weights) const = 0;
  [[nodiscard]] virtual Survey survey(std::span<const double> weights) const = 0;

  /// Over the `free` weights, from `weights`, which also gives the others.
  [[nodiscard]] Maximum maximise(std::vector<double> weights, const Indices& free) const {
    const auto objective = [&](const Vector& free_weights) {
      for (std::size_t k = 0; k < free.size(); ++k) weights[free[k]] = as_span(free_weights)[k];
      return at(weights).restricted_to(free);
    };
    return ergmpi::maximise(objective, as_vector(weights)(free));
  }
};

}  // namespace ergmpi
