#pragma once

#include "engine/roles/roles.hpp"
#include "io/plot/figure.hpp"
#include "io/report/network_drawing.hpp"

namespace ergmpi {

/// Each actor of the whole network by the role of its ego.
Colouring role_colouring(const Roles& found, const RoleSolution& solution);

plot::Figure typical_ego_figure(const Network& network, const Roles& found, const RoleSolution& solution);
/// A panel for each coefficient and a row for each role, with the bootstrap's intervals if there are any.
plot::Figure role_coefficient_figure(const Roles& found, const RoleSolution& solution);
/// BIC by the number of roles, and stability beside it if there was a bootstrap.
plot::Figure role_count_figure(const Roles& found);
/// The height that each start reached, from the best down.
plot::Figure optima_figure(const RoleSolution& solution);

}  // namespace ergmpi
