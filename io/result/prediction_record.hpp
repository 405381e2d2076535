#pragma once

#include "engine/prediction/prediction.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// Writes /prediction, as docs/predict.md lays it out.
void write_prediction(const Group& result, const std::vector<double>& coefficients, const Prediction& prediction);
Prediction read_prediction(const Group& result);

}  // namespace ergmpi
