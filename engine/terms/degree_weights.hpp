#pragma once

#include <string>
#include <vector>

#include "engine/terms/count_weights.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {

/// The weights of the degrees of these ends, summed over actors. With `by`, the statistics repeat for each level.
Term degree_weight_term(std::vector<std::string> names, CountWeights weights, const Ends& ends, const Shape& shape,
                        const Factor* by = nullptr);

}  // namespace ergmpi
