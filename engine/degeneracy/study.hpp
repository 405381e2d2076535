#pragma once

#include <functional>
#include <vector>

#include "engine/degeneracy/refit.hpp"
#include "engine/degeneracy/sampled_row.hpp"

namespace ergmpi {

struct StudyPlan {
  CoefficientGrid grid;
  bool exact = false;  ///< whether networks are drawn from an enumeration
  RowEffort effort;    ///< for the weights of the modes, if they are not
  Shard shard;
  std::size_t replicates = 1000;  ///< at each point
  std::vector<FitOptions> estimators;
};

/// Whether drawing from an enumeration is cheap enough to be the default.
bool is_quickly_drawn(const Model& model);
/// Throws an InputError unless it can be done.
void require_drawable(const Model& model);

/// The best method for the maximum likelihood estimates of a study, which can afford to enumerate more than one fit.
Method likelihood_method(const Model& model);

/// Receives replicates from number `first` of that point on. `trusted` is whether they are from the right distribution.
using StudySink = std::function<void(std::size_t point, std::size_t first, bool trusted, const Replicates& replicates)>;

/// Simulates and refits. A replicate does not depend on the shards.
void study(const Shared<Model>& model, const StudyPlan& plan, Team& team, Observer& observer, const StudySink& sink);

}  // namespace ergmpi
