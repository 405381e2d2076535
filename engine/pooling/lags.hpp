#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/network/network.hpp"

// The earlier waves that a formula reads. Each wave gets them as dyad covariates, which the sampler also looks at.

namespace ergmpi {

struct Lag {
  std::uint32_t waves = 1;
  bool reversed = false;

  [[nodiscard]] std::string covariate_name() const;
  auto operator<=>(const Lag&) const = default;
};

/// Those of the formula's memory() and delrecip() terms.
std::vector<Lag> lags_in(const std::string& formula);

/// Gives the wave its covariates. Actors are matched by label, and one who is new had no ties.
void attach_past(std::span<Network> waves, std::uint32_t place, std::span<const Lag> lags);

/// How many of the wave's observed dyads have a covariate that was not observed.
std::size_t dyads_with_unknown_past(const Network& wave);
/// The constraints, with one more that holds those dyads fixed, so that the likelihood is that of the others.
std::string holding_unknown_past(const std::string& constraints, const Network& wave);

}  // namespace ergmpi
