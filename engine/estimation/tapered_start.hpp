#pragma once

#include "engine/estimation/design_sums.hpp"
#include "engine/estimation/fit_sampler.hpp"

namespace ergmpi {

/// Brings the coefficients near the estimate from any start, by fitting a tapered model. Its chains cannot run away
/// and mix quickly, and its estimate is the plain model's but for the skewness of the statistics. A greater `slack`
/// tapers less. A start that cannot be sampled is moved towards the `safe` one. Decays stay as they are.
/// Returns false if it did not get there.
/// Throws a FitFailure if the statistics prove to be linearly dependent.
bool approach_under_taper(Fitting& fitting, FitSampler& sampler, const Scales& scales, std::span<const double> safe,
                          double slack);

}  // namespace ergmpi
