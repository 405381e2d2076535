#pragma once

#include "engine/estimation/fitting.hpp"

namespace ergmpi {

/// Throws an InputError for options that do not suit valued ties. Counts have an exact fit if they are independent.
Method choose_valued_method(const Model& model, const FitOptions& options);

/// Estimates a model of valued ties, whose observed statistics the fit already has. Throws a FitFailure as others do.
void fit_valued(Fitting& fitting);

}  // namespace ergmpi
