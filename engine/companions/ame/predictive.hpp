#pragma once

#include <span>

#include "engine/companions/ame/parameters.hpp"

namespace ergmpi {

/// Sets the means of the effects, of the multiplicative term and of the dyads over the points, and the factors.
void add_posterior_means(const Shared<AmeData>& data, std::span<const AmeParameters> points, Team& team, Ame& result);

/// Draws networks at the points, and sets the checks and any tables. `sink` receives the networks behind the tables.
void add_predictive_checks(const Shared<AmeData>& data, std::span<const AmeParameters> points,
                           const AmeOptions& options, Team& team, const NetworkSink& sink, Ame& result);

}  // namespace ergmpi
