#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/roles/roles.hpp"

// What helps a reader to put a name to each role. `kept` has the egos of the table.

namespace ergmpi {

/// An ego counts as "NA" if it has no value, and as "(varies)" if its value differs between waves. A given network has
/// the value of the actor that it is named after, or else the value that all its actors share.
CrossTab cross_tabulate(const Network& network, const std::string& attribute, std::span<const Ego* const> kept,
                        const RoleSolution& solution);

/// For each role, of the middle half of its egos by size, the one that is surest of the role and gains least, for each
/// dyad, from coefficients of its own. Of its waves, the last. `logliks` is (role, ego).
std::vector<TypicalEgo> typical_egos(const EgoNetworks& networks, std::span<const Ego* const> kept,
                                     const EgoTable& table, const RoleSolution& solution,
                                     std::span<const double> logliks);

}  // namespace ergmpi
