#pragma once

#include "engine/companions/blocks/blocks.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// Writes /blocks, beside /network.
void write_blocks(const Group& result, const Blockmodel& model);
/// Leaves the memberships empty.
Blockmodel read_blocks(const Group& result);

}  // namespace ergmpi
