#pragma once

#include <string>

#include "engine/companions/mixing/mixing_table.hpp"
#include "io/input/read_network.hpp"

namespace ergmpi {

/// Reads a table of counts: a matrix, or a list of cells as R's `as.data.frame` writes it. Rows and columns are joined
/// by label, and margins are set aside. The source gives the format and whether the table is undirected.
MixingTable read_mixing_table(const std::string& path, const NetworkSource& source, Observer& observer);

}  // namespace ergmpi
