#pragma once

#include <memory>

#include "engine/sampling/move.hpp"

namespace ergmpi {

/// Toggles a trail of dyads that are tied and untied in turn, which changes no degree but at its ends. Two networks
/// within the same degree bounds differ by such trails, each of which keeps the bounds, and by pairs of them that also
/// keep the number of ties. Trails of every length are proposed, so this reaches the whole of any constrained space.
/// The shortest are the familiar rewiring of one end and the swap of two ties' ends.
std::unique_ptr<Move> trail_move(const Model& model);

}  // namespace ergmpi
