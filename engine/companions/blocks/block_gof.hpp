#pragma once

#include <string>
#include <vector>

#include "engine/companions/blocks/blocks.hpp"
#include "engine/gof/gof.hpp"

namespace ergmpi {

struct BlockGofOptions {
  std::string tables;  ///< as for an ERGM, whose own statistics are here the number of ties
  std::size_t draws = 200;
  Seed seed;
};

/// Throws the InputError that `block_goodness_of_fit` would, so that a long search is not started in vain.
void check_block_gof(const Network& network, const BlockGofOptions& options);

/// An ERGM's tables, for networks drawn with every actor in its block. The same draws fill in unobserved dyads.
std::vector<GofTable> block_goodness_of_fit(const Network& network, const Blockmodel& model,
                                            const BlockGofOptions& options, Team& team, Observer& observer,
                                            const NetworkSink& sink = {});

}  // namespace ergmpi
