#pragma once

#include <span>
#include <vector>

#include "engine/estimation/logit_rows.hpp"
#include "engine/parallel/team.hpp"
#include "engine/roles/local_mixture.hpp"

namespace ergmpi {

/// What every worker holds while roles are fitted: `team.share<EgoDesigns>(designs)`.
struct EgoDesigns {
  std::vector<LogitRows> egos;
  std::size_t predictors = 0;
  std::vector<double> products;  ///< (predictor, predictor): summed over all dyads
  std::vector<double> nonzero;   ///< for each predictor, the dyads in which it is not 0

  void add(LogitRows ego);
  /// The predictors' mean products, with each predictor scaled up by how rarely it occurs.
  [[nodiscard]] Matrix metric() const;
  /// For the egos from `first` on, each with its weight. Those of weight 0 cost nothing.
  [[nodiscard]] MixtureObjective objective(Vector weights, std::size_t first = 0) const;
  [[nodiscard]] MixtureObjective objective() const { return objective(Vector::Ones(std::ssize(egos))); }

  void serialize(auto& archive) { archive(egos, predictors, products, nonzero); }
};

/// The same objective as `designs->objective()`, bit for bit, with the egos of each pass split over the team.
MixtureObjective objective_on_team(const Shared<EgoDesigns>& designs, Team& team);

/// About the most that any team can gain from that; at least 1.
std::size_t speedup_by_egos(const EgoDesigns& designs);

}  // namespace ergmpi
