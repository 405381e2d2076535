#pragma once

#include <vector>

#include "engine/roles/ego_designs.hpp"
#include "engine/roles/em.hpp"
#include "engine/roles/roles.hpp"

namespace ergmpi {

/// What starts are made from.
struct StartingPoints {
  std::vector<double> pooled;    ///< the coefficients of a single role for all
  std::vector<double> profiles;  ///< (ego, coefficient): the egos' own fits, shrunk and standardised

  /// Climbs from a partition: by k-means on the profiles if `number` is even, else at random.
  [[nodiscard]] Summit climb(const MixtureObjective& objective, std::size_t roles, std::size_t number, Seed seed) const;

  void serialize(auto& archive) { archive(pooled, profiles); }
};

/// Fits all egos together and then each alone, which fills in the table.
StartingPoints fit_each_ego(const Shared<EgoDesigns>& designs, EgoTable& table, Team& team, Observer& observer);

BestOfStarts<Summit> run_starts(const Shared<EgoDesigns>& designs, const StartingPoints& points, std::size_t roles,
                                const RoleOptions& options, Team& team, Observer& observer);

}  // namespace ergmpi
