#pragma once

#include <memory>

#include "engine/sampling/births.hpp"
#include "engine/sampling/move.hpp"

namespace ergmpi {

/// Adds a dyad drawn from `births`, or removes a uniform tie. The chain keeps to one direction until a proposal is
/// rejected: such a lifted chain has the same target and wanders less.
std::unique_ptr<Move> birth_death_move(std::shared_ptr<const CellBirths> births);
std::unique_ptr<Move> birth_death_move(std::shared_ptr<const ListBirths> births);

/// Adds or removes both directions of a pair at once.
std::unique_ptr<Move> mutual_pair_move(std::shared_ptr<const CellBirths> births);

/// Adds or removes a dyad in two layers at once.
std::unique_ptr<Move> two_layer_move(std::shared_ptr<const CellBirths> births);

/// Toggles the pair of a random tie in another layer; or `by_paths`, the ends of a two-path through any layers.
std::unique_ptr<Move> cross_layer_move(bool by_paths);

/// Toggles the dyad between the ends of a random two-path, whatever the directions along it.
std::unique_ptr<Move> two_path_move();

/// Toggles the reverse of a random tie.
std::unique_ptr<Move> reciprocation_move();

}  // namespace ergmpi
