#pragma once

#include <vector>

#include "engine/roles/ego_designs.hpp"
#include "engine/roles/em.hpp"
#include "engine/roles/roles.hpp"

namespace ergmpi {

/// What starts are made from.
struct StartingPoints {
  std::vector<double> pooled;    ///< the coefficients of a single role for all
  std::vector<double> own;       ///< (ego, coefficient): each ego's fit alone
  std::vector<double> profiles;  ///< the same, shrunk and standardised

  /// Climbs from the start of that number. Three kinds take turns: k-means on the profiles; a random partition; and
  /// k-means with one role moved to a random ego's own fit, which finds the small roles that the others miss.
  [[nodiscard]] Summit climb(const MixtureObjective& objective, std::size_t roles, std::size_t number, Seed seed) const;

  void serialize(auto& archive) { archive(pooled, own, profiles); }
};

/// Fits all egos together and then each alone, which fills in the table.
StartingPoints fit_each_ego(const Shared<EgoDesigns>& designs, EgoTable& table, Team& team, Observer& observer);

BestOfStarts<Summit> run_starts(const Shared<EgoDesigns>& designs, const StartingPoints& points, std::size_t roles,
                                const RoleOptions& options, Team& team, Observer& observer);

}  // namespace ergmpi
