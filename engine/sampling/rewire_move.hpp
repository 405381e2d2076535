#pragma once

#include <memory>

#include "engine/sampling/move.hpp"

namespace ergmpi {

/// Gives a uniform tie a new end, where the degrees at its other end are fixed. If those of both ends are, the new
/// partner hands one of its own ties to the old one.
std::unique_ptr<Move> rewire_move(const ChainState& state);

}  // namespace ergmpi
