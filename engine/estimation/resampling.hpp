#pragma once

#include "engine/estimation/design.hpp"
#include "engine/estimation/fitting.hpp"

namespace ergmpi {

/// Throws an InputError unless the model's parts can be resampled.
void check_bootstrap(const Model& model);

/// Replaces the MPLE's naive errors by the spread of its refits to the model's networks or waves, drawn with
/// replacement, as in Desmarais and Cranmer (2012).
void use_bootstrap_errors(Fitting& fitting, DesignKind kind);

}  // namespace ergmpi
