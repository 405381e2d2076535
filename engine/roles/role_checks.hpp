#pragma once

#include <string>

#include "engine/roles/ego_designs.hpp"
#include "engine/roles/roles.hpp"

namespace ergmpi {

/// Throws an InputError if the model cannot serve, or the job cannot fit in memory whatever the egos' sizes.
void check_role_model(const EgoNetworks& networks, const RoleOptions& options, Observer& observer);

/// Throws an InputError if there are fewer egos than roles.
void require_enough_egos(const EgoNetworks& networks, std::size_t egos, const RoleOptions& options);

/// Why the coefficients cannot be told apart in these ego networks; empty if they can.
std::string find_unidentified(const EgoDesigns& designs, const std::vector<std::string>& names);

/// Warns of empty or separating roles, and of a search that may have missed the best optimum.
void warn_of_weaknesses(const RoleSolution& solution, const std::vector<std::string>& names, Observer& observer);

}  // namespace ergmpi
