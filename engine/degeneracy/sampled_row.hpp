#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/degeneracy/coefficient_grid.hpp"
#include "engine/degeneracy/ladder_pass.hpp"
#include "engine/degeneracy/tie_profile.hpp"
#include "engine/parallel/team.hpp"
#include "engine/support/observer.hpp"

namespace ergmpi {

/// A row is sampled in ever longer rounds, until its points are trusted and precise or its proposals are spent.
struct RowEffort {
  double precision = 0.01;  ///< the Monte Carlo error wanted, in standard deviations
  double most_proposals = 2e8;
  Seed seed;

  /// How many times longer the next round should be, if the last left that error.
  [[nodiscard]] double growth(double relative_error) const;
  void serialize(auto& archive) { archive(precision, most_proposals, seed); }
};

struct SampledRow {
  std::vector<MapPoint> points;  ///< one for each tilt

  // What it takes to draw networks.
  TieProfile profile;  ///< without its statistics
  Pace pace;           ///< of the first round that could be trusted; empty if plain chains were used
  std::uint64_t burnin = 0;
  std::uint64_t interval = 0;

  void serialize(auto& archive) { archive(points, profile, pace, burnin, interval); }
};

/// Climbs the ladder, which needs `OpenDyads::are_independent`.
SampledRow climb_row(const Shared<Model>& model, const GridRow& row, const RowEffort& effort, const TieScale& scale,
                     Team& team, Observer& observer);

using RowSink = std::function<void(const GridRow& row, SampledRow sampled)>;

/// Samples the rows from `begin` to `end` by whichever method suits the model, and passes them on in order. Many rows
/// are a task each; a few share the team in turn. The results are the same.
void sample_rows(const Shared<Model>& model, const GridRows& rows, std::size_t begin, std::size_t end,
                 const RowEffort& effort, const TieScale& scale, Team& team, Observer& observer, const RowSink& sink);

}  // namespace ergmpi
