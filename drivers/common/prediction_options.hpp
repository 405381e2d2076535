#pragma once

#include "drivers/frame/options.hpp"
#include "engine/prediction/prediction.hpp"

namespace ergmpi {

class Session;

/// The coefficients with their covariance, the dyads of --pairs, --actor and --all, and each --change.
PredictionOptions read_prediction_options(const Options& options, const Model& model, Session& session);

}  // namespace ergmpi
