#pragma once

#include <functional>
#include <vector>

#include "tests/engine/terms/definitions.hpp"
#include "tests/engine/terms/tracked.hpp"

namespace ergmpi::testing {

/// Every row of test data: the definitions, and formulas with no counts of their own.
std::vector<Definition> examples();

/// Calls `check` with each example's term on each of the three kinds of network that it suits.
void for_each_example(Actor actors, double mean_degree,
                      const std::function<void(const Term&, const Network&, const Definition&)>& check);

}  // namespace ergmpi::testing
