#pragma once

#include <random>

#include "engine/companions/glm/family.hpp"
#include "engine/support/random.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {

inline double draw_standard_normal(Random& random) { return std::normal_distribution<double>()(random); }

/// Under the canonical link, and with unit variance if Gaussian.
inline double draw_response(Family family, double predictor, Random& random) {
  if (family == Family::gaussian) return predictor + draw_standard_normal(random);
  if (family == Family::poisson) return std::poisson_distribution<int>(std::exp(predictor))(random);
  return random.uniform() < 1 / (1 + std::exp(-predictor)) ? 1 : 0;
}

/// Replaces the ties by `value_of(dyad)`, which is NaN for an unobserved one.
void plant_values(Network& network, auto value_of) {
  network.ties.clear();
  std::vector<double> values;
  for (const Dyad dyad : all_dyads(network.shape)) {
    const double value = value_of(dyad);
    if (value != 0) (std::isnan(value) ? network.missing : network.ties).push_back(dyad);
    if (std::abs(value) > 0) values.push_back(value);
  }
  network.response = {"y", "", values};
}

}  // namespace ergmpi::testing
