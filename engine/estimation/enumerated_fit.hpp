#pragma once

#include "engine/estimation/fitting.hpp"

namespace ergmpi {

/// The exact estimate and likelihood of a model whose sample space can be enumerated. Throws a FitFailure if there is
/// no estimate. Fits of one model to several networks enumerate once, unless it has decays.
void fit_by_enumeration(Fitting& fitting);

}  // namespace ergmpi
