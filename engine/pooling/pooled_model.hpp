#pragma once

#include <span>
#include <vector>

#include "engine/model/model.hpp"

// What a pooled model is made of.

namespace ergmpi {

/// Binds the formula and the constraints to each modelled part. Raises `Parts::given` to the formula's longest lag.
/// Throws an InputError unless all have the same statistics.
std::vector<Model> model_each_part(ModelSpec& spec);

/// Describes the sums of the factors' terms.
std::vector<Term> pooled_terms(std::span<const Model> factors, const Network& whole);

std::vector<double> pooled_statistics(const Model& model, std::span<const Dyad> ties,
                                      std::span<const double> coefficients);

}  // namespace ergmpi
