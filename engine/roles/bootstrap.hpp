#pragma once

#include "engine/roles/starts.hpp"

namespace ergmpi {

/// Draws as many egos as there are, with replacement, and refits from the solution and from a few fresh starts, so
/// that a rival optimum can win. Each refit then gives every ego a role, drawn or not.
RoleBootstrap bootstrap_roles(const Shared<EgoDesigns>& designs, const StartingPoints& points,
                              const RoleSolution& solution, const RoleOptions& options, Team& team, Observer& observer);

/// Each row's likeliest column.
std::vector<std::uint32_t> likeliest_roles(const Matrix& membership);

}  // namespace ergmpi
