#pragma once

#include <span>
#include <string>

#include "engine/model/model.hpp"
#include "engine/sampling/target.hpp"

// Valued networks far from the observed one, which show what a model does where its chains have not been.

namespace ergmpi {

/// Why the model's normaliser is infinite and what to change; empty if it is finite as far as can be seen. It looks
/// along counts that grow without end on one dyad or pair of each kind, on a star, and on cliques.
std::string infinite_normaliser(const Model& model, const Target& target);

/// The observed network with no free tie, or with about five times its total.
TieList far_valued_start(const Model& model, std::span<const double> coefficients, bool dense, Seed seed);

/// Roughly the logarithm of the total weight of the networks like this one: its own weight, over each dyad's share of
/// the weight of all its values.
double log_weight_around_values(const Model& model, std::span<const double> coefficients, const TieList& ties);

}  // namespace ergmpi
