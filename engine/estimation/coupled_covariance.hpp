#pragma once

#include "engine/estimation/fitting.hpp"
#include "engine/sampling/chain_group.hpp"

namespace ergmpi {

/// A sample's covariance of the free statistics, and how it was drawn.
struct RoughCovariance {
  Matrix covariance;
  double effective_draws;
  double autocorrelation_time;
};

/// Sharpens the covariance, which is also the slope of the statistics' mean in the coefficients. Copies of the group's
/// chains run at nearby coefficients on the same random numbers. If the values are continuous they stay close to one
/// another, and a draw of theirs is worth about as many of the sample's as there are dyads. Where they drift apart, as
/// near degeneracy, the sample's own figure prevails.
Matrix coupled_covariance(Fitting& fitting, const ChainGroup& group, const RoughCovariance& rough);

}  // namespace ergmpi
