#pragma once

#include "engine/estimation/fit_sampler.hpp"

namespace ergmpi {

/// Chains that start at the observed network can sit in a metastable state. This starts others from the empty graph
/// and from five times the ties, for up to a tenth of the fit's proposals, and follows each until it enters the final
/// sample's range. Throws a FitFailure if one runs away, or settles elsewhere in networks that carry real weight.
void check_for_second_mode(Fitting& fitting, const FitSampler& sampler);

}  // namespace ergmpi
