#pragma once

#include <string>
#include <vector>

#include "engine/estimation/fit.hpp"
#include "engine/gof/gof.hpp"

namespace ergmpi {

/// One model's result, whichever command made it.
struct ComparedFit {
  std::string name;
  std::string formula;  ///< empty if the model has none
  std::string method;
  std::string scale;   ///< what a coefficient changes; empty if there are none
  std::string errors;  ///< what stands as the standard errors
  bool bayesian = false;

  Fit fit;                  ///< without its samples
  bool comparable = false;  ///< whether its likelihood may be set beside those of the others so marked
  std::vector<GofTable> gof;
};

/// The results that the addresses name; a batch stands for all of its fits. Likelihoods are comparable if they are of
/// the same data and sample space and have the same base as the first, and goodness of fit is kept if it is of the same
/// data as the first. The observer is warned of each that is not.
std::vector<ComparedFit> read_compared_fits(const std::vector<std::string>& addresses, Observer& observer);

}  // namespace ergmpi
