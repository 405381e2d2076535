#pragma once

#include "engine/companions/blocks/block_state.hpp"
#include "engine/companions/blocks/blocks.hpp"

namespace ergmpi {

/// All that follows from the partition alone.
Blockmodel summarise_blocks(const BlockState& state);

}  // namespace ergmpi
