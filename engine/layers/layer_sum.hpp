#pragma once

#include <vector>

#include "engine/layers/layer_logic.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// The formula's terms, counted on each of the layers and added up with their weights.
std::vector<Term> summed_over_layers(const Expression& formula, const Network& network,
                                     const std::vector<LogicalLayer>& layers);

/// Over all the observed layers.
std::vector<Term> summed_over_layers(const Expression& formula, const Network& network);

}  // namespace ergmpi
