#pragma once

#include "engine/estimation/direct_fit.hpp"
#include "engine/estimation/fit_sampler.hpp"

namespace ergmpi {

/// The log-likelihood at the estimate: the base model's, plus the integral of its derivative along a path between the
/// two. Each bridge samples one node of a Gauss rule, and draws go to the bridges that cut the error most cheaply.
/// If a bridge cannot be sampled, the log-likelihood stays undefined, with a warning.
void bridge_loglik(Fitting& fitting, const FitSampler& sampler, const IndependentFit& base);

}  // namespace ergmpi
