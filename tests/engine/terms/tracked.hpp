#pragma once

#include <span>
#include <vector>

#include "engine/network/network.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi::testing {

/// `random_network`, with a `team` (y for every fourth actor, else x), a `grade` of 0 and 1 in turn, and a symmetric
/// covariate `kin` of 0 or 1.
Network example_network(Shape shape, double density, std::uint64_t seed);

/// Arbitrary ones, with each decay at its start.
std::vector<double> coefficients_for(const Term& term);

/// The statistics that the term's tracker gives if it adds the ties to an empty graph.
std::vector<double> tracked_statistics(const Term& term, Shape shape, std::span<const Dyad> ties,
                                       std::span<const double> coefficients);

/// Whether they agree but for rounding.
bool alike(std::span<const double> a, std::span<const double> b);

}  // namespace ergmpi::testing
