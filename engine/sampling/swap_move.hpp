#pragma once

#include <memory>

#include "engine/sampling/births.hpp"
#include "engine/sampling/move.hpp"

namespace ergmpi {

/// Keeps the number of ties: removes a uniform one, and adds a dyad drawn from `births` or, with probability
/// `closing`, from the two-paths.
std::unique_ptr<Move> swap_move(std::shared_ptr<const CellBirths> births, double closing);
std::unique_ptr<Move> swap_move(std::shared_ptr<const ListBirths> births, double closing);

}  // namespace ergmpi
