#pragma once

#include <span>

#include "engine/layers/layer_logic.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// Whether a term of one layer's actors has one statistic, to which each pair adds what its own ties alone decide.
bool reads_only_the_pair(const Term& term);

/// Such a term, once it is of the whole network, with a faster tracker: one that looks the change up by the pair's
/// ties in the observed layers, and keeps no graphs. The term stays as it is if the table would be large.
Term with_pair_table(Term term, std::span<const LogicalLayer> layers, const Network& network);

}  // namespace ergmpi
