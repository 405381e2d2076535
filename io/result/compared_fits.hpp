#pragma once

#include <string>
#include <vector>

#include "engine/estimation/fit.hpp"

namespace ergmpi {

struct ComparedFit {
  std::string name;
  std::string formula;
  Fit fit;                  ///< without its samples
  bool comparable = false;  ///< whether its likelihood may be set beside those of the others so marked
};

/// The fits that the addresses name; a batch stands for all of its fits. Likelihoods are comparable if they are of the
/// same network and sample space and have the same base as the first; the observer is warned of each that is not.
std::vector<ComparedFit> read_compared_fits(const std::vector<std::string>& addresses, Observer& observer);

}  // namespace ergmpi
