#pragma once

#include <cstddef>
#include <vector>

#include "engine/companions/glm/glm_fit.hpp"
#include "engine/companions/regress/pair_table.hpp"
#include "engine/parallel/team.hpp"
#include "engine/support/observer.hpp"

namespace ergmpi {

/// Its robust covariance lets any two rows that share an actor be correlated. No small-sample factor is applied.
struct Regression {
  GlmFit fit;
  std::size_t actors = 0;
  double least_eigenvalue = GlmFit::undefined;  ///< of the robust covariance, which need not be positive
};

/// Fits a generalized linear model to the table's rows. Memory does not grow with their number.
Regression regress(const Shared<PairTable>& table, const std::vector<double>& offset_coefficients, Team& team,
                   Observer& observer);

}  // namespace ergmpi
