#pragma once

#include <algorithm>
#include <vector>

#include "engine/roles/roles.hpp"

namespace ergmpi {

/// Means over the egos that have a role; 0 if there are none.
struct RoleSummary {
  double actors = 0;
  double density = 0;
  double membership = 0;
  double stability = 0;  ///< if there is a bootstrap
};

std::vector<RoleSummary> summarise_roles(const EgoTable& egos, const RoleSolution& solution);

/// Over all egos. The solution must have a bootstrap.
double mean_stability(const RoleSolution& solution);

inline bool is_separated(const std::vector<bool>& flags) {
  return std::find(flags.begin(), flags.end(), true) != flags.end();
}

}  // namespace ergmpi
