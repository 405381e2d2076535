#pragma once

#include "engine/estimation/fit.hpp"
#include "engine/gergm/marginal.hpp"
#include "engine/model/model.hpp"

namespace ergmpi {

/// The network with the given shares as its values, which is what a GERGM's terms see.
Network with_shares(Network network, TieList shares);

struct Gergm {
  /// The model's coefficients and then the regression's, with their joint covariance. Its samples are of the model's.
  Fit fit;
  TieList shares;  ///< at the estimate
};

/// The generalized ERGM of Desmarais and Cranmer (2012): the shares have a density proportional to exp(θ'h(x)).
/// The regression is maximised at every step of the MCMLE for θ, so the two never alternate. `model` is of any shares.
Gergm fit_gergm(const Shared<Model>& model, const Marginal& marginal, const FitOptions& options, Team& team,
                Observer& observer);

}  // namespace ergmpi
