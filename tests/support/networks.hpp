#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"

namespace ergmpi::testing {

std::vector<Dyad> all_dyads(const Shape& shape);

/// Independent ties at that density. Actors have a `group` (a, b or c, in turn) and a continuous `size`, and dyads a
/// sparse covariate `near`.
Network random_network(Shape shape, double density, std::uint64_t seed);

Shared<Model> model_of(Network network, std::string formula, std::string constraints = {});

}  // namespace ergmpi::testing
