#pragma once

#include "engine/estimation/design_likelihood.hpp"
#include "engine/estimation/fitting.hpp"

// Fits that maximise a design's likelihood, with no sampling.

namespace ergmpi {

/// The exact estimate or the MPLE, with inverse-Hessian errors. Throws a FitFailure if there is none.
void fit_design(Fitting& fitting, Likelihood& design);

/// The model without its dependent terms, whose likelihood is exact.
struct IndependentFit {
  std::vector<double> coefficients;
  double loglik = 0;
};

/// Throws a FitFailure if it has no estimate, since the whole model then has none either.
IndependentFit fit_independent_terms(const Fitting& fitting, const Likelihood& design);

/// Replaces the MPLE's naive errors by the sandwich of Schmid and Hunter (2023), from networks simulated at it.
void use_godambe_errors(Fitting& fitting, DesignKind kind);

}  // namespace ergmpi
