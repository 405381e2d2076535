#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/companions/glm/glm_fit.hpp"
#include "engine/parallel/team.hpp"
#include "engine/support/observer.hpp"

namespace ergmpi {

class InfluenceTable;

/// (cα, β/c) fits as well as (α, β), so unless B is fixed, the first α is set to 1 and marked as an offset. The robust
/// covariance allows for overdispersion, but treats the rows as independent.
struct Influence {
  GlmFit fit;
  std::size_t periods = 0;
  std::vector<double> start_logliks;  ///< each start's, less the best; NaN if it found no maximum
  std::size_t starts_at_best = 0;

  // A and B in the last period, as (follower, source). B is empty if it is fixed.
  std::vector<std::string> labels;
  std::vector<double> among_senders;
  std::vector<double> among_receivers;
};

/// The likelihood is not concave unless B is fixed, so it is climbed from random starts.
Influence fit_influence(const Shared<InfluenceTable>& table, std::size_t starts, Seed seed, Team& team,
                        Observer& observer);

}  // namespace ergmpi
