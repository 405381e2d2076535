#pragma once

#include <optional>

#include "engine/estimation/fit_sampler.hpp"

namespace ergmpi {

/// The iterations of an MCMLE, from coefficients near the estimate. A sample starts small and grows for as long as
/// that is cheaper than moving to better coefficients; the estimate reweights the last one to the observed statistics.
/// A step that loses the chains is taken back and shortened.
///
/// Returns the failure if the very first sample was lost, so that another start can be tried; throws later ones.
/// `first_distance` is the farthest that the first sample may be from the observed statistics, in its deviations.
std::optional<FitFailure> ascend(Fitting& fitting, FitSampler& sampler, double first_distance);

}  // namespace ergmpi
