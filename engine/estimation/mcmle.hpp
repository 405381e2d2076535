#pragma once

#include <functional>

#include "engine/estimation/direct_fit.hpp"

namespace ergmpi {

/// What an MCMLE needs beyond a model that can be sampled and the coefficients to start from.
struct Footing {
  Scales scales;
  std::vector<double> safe;   ///< coefficients at which the chains are sure to mix
  IndependentFit base;        ///< of the bridges
  std::function<void()> vet;  ///< may throw a FitFailure of its own about the last iterate; may be empty
};

/// Monte Carlo maximum likelihood: the estimate, its errors, the search for a second mode and the log-likelihood.
/// Throws a FitFailure when every way of recovering has been tried.
void fit_by_sampling(Fitting& fitting, const Footing& footing);

/// The same for binary ties, from their pseudo-likelihood.
void fit_by_sampling(Fitting& fitting, const DesignLikelihood& design, const Survey& survey);

}  // namespace ergmpi
