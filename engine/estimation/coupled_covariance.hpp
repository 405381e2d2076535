#pragma once

#include "engine/estimation/fitting.hpp"
#include "engine/sampling/chain_group.hpp"

namespace ergmpi {

/// The covariance of the free statistics, found as the slope of their mean in the coefficients. Copies of the group's
/// chains run at nearby coefficients on the same random numbers. If the values are continuous they stay close to one
/// another, so a few draws give what a sample's own covariance would need about as many times more for as there are
/// dyads. `rough` is that covariance, and `time` the chains' autocorrelation time.
Matrix coupled_covariance(Fitting& fitting, const ChainGroup& group, const Matrix& rough, double time, double draws);

}  // namespace ergmpi
