#pragma once

#include <span>
#include <string_view>

#include "engine/estimation/fitting.hpp"

// What went wrong with a fit, in words that say what to change. A direction has an entry for each of `indices`.

namespace ergmpi {

/// The combination of statistics is the same in every network.
FitFailure not_identified(const Fitting& fitting, const Indices& indices, const Vector& combination);

/// The likelihood, or the pseudo-likelihood of an MPLE, rises for ever in that direction.
FitFailure receding(const Fitting& fitting, const Indices& indices, const Vector& direction);

/// The model puts its weight on networks with the `simulated` statistics. `evidence` says how that showed.
FitFailure degenerate(const Fitting& fitting, std::string_view evidence, std::span<const double> simulated);

FitFailure not_converged(const Fitting& fitting, std::string_view evidence, std::span<const double> simulated);

}  // namespace ergmpi
