#pragma once

#include <vector>

#include "engine/companions/blocks/block_state.hpp"

namespace ergmpi {

/// Draws a network from the model, with every actor in its block, as sorted ties. A degree-corrected mean above 1 is a
/// sure tie. Time grows with the ties, and with the actors times the blocks (Miller and Hagberg 2011).
std::vector<Dyad> draw_block_network(const BlockState& state, Random& random);

}  // namespace ergmpi
