#pragma once

#include <span>
#include <vector>

#include "engine/support/observer.hpp"
#include "io/input/directory.hpp"
#include "io/input/relation.hpp"

namespace ergmpi::input {

/// The actors that the `chosen` pairs name, in level order; or those of a matrix, in its order. In a two-mode network
/// the end at which a label stands is its mode.
std::vector<Member> members_of_pairs(const Relation& ties, std::span<const std::uint32_t> chosen, bool bipartite,
                                     const Labels& labels);

/// A label at both ends of a two-mode list is two actors if it is a number, since each mode may count from 1. Any other
/// is a mistake, or a row written the other way round, and an InputError.
void check_shared_labels(const Relation& ties, const Labels& labels, Observer& observer);

/// Gives each actor the mode of the end at which the ties name it. Throws an InputError unless there is just one.
void assign_modes(std::span<Member> members, const Relation& ties, const Directory& directory);

}  // namespace ergmpi::input
