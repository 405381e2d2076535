#pragma once

#include "engine/prediction/prediction.hpp"
#include "engine/prediction/predictor.hpp"

namespace ergmpi {

/// The seed matters only if the predictor samples its dyads.
MarginalEffects marginal_effects(const Shared<Predictor>& predictor, Seed seed, Team& team, Observer& observer);

}  // namespace ergmpi
