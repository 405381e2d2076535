#pragma once

#include "engine/estimation/fitting.hpp"
#include "engine/estimation/likelihood.hpp"

namespace ergmpi {

/// Gives an infinite coefficient to each statistic that is observed at its least or greatest possible value, which
/// confines the sample space to the networks that share that value. Holds those that then cannot vary.
/// `attained` are the statistics of the model's ties, which may differ from target statistics.
/// Returns the survey of what is left. Throws an InputError if infinite offsets rule out the observed network.
Survey hold_extremes(Fitting& fitting, const Likelihood& design, std::span<const double> attained);

/// Holds at -Inf if `side` is -1, or at +Inf if it is 1, with a warning.
void hold_infinite(Fitting& fitting, const Indices& coefficients, int side);

/// Holds at 0, with a warning, the coefficient of a statistic that is the same throughout the sample space.
void hold_constant(Fitting& fitting, Eigen::Index coefficient);

}  // namespace ergmpi
