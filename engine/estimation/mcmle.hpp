#pragma once

#include "engine/estimation/design_likelihood.hpp"
#include "engine/estimation/fitting.hpp"

namespace ergmpi {

/// Monte Carlo maximum likelihood: the estimate, its errors, the search for a second mode and the log-likelihood.
/// Throws a FitFailure when every way of recovering has been tried.
void fit_by_sampling(Fitting& fitting, const DesignLikelihood& design, const Survey& survey);

}  // namespace ergmpi
