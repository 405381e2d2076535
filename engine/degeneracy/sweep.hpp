#pragma once

#include <cstdint>
#include <functional>

#include "engine/degeneracy/attainable_set.hpp"
#include "engine/degeneracy/sampled_row.hpp"

namespace ergmpi {

struct SweepPlan {
  CoefficientGrid grid;
  bool exact = false;
  RowEffort effort;
  Shard shard;

  /// Coarser on a vast grid, so that the result stays within a gigabyte or so.
  [[nodiscard]] TieScale scale(const Model& model) const;
};

/// Whether enumeration is quick enough to be the default.
bool is_quickly_enumerated(const Model& model);
/// Throws an InputError unless the model can be enumerated.
void require_enumerable(const Model& model);

struct SweepSink {
  std::function<void(std::size_t point, const MapPoint& found)> point;  ///< in no particular order
  /// Called before the points of an exact sweep, unless a decay varies over the grid.
  std::function<void(const AttainableSet& attainable)> attainable;
};

/// Maps the model over the grid. A point's result does not depend on the shards.
void sweep(const Shared<Model>& model, const SweepPlan& plan, Team& team, Observer& observer, const SweepSink& sink);

}  // namespace ergmpi
