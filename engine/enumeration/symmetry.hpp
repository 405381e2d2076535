#pragma once

#include <vector>

#include "engine/enumeration/free_dyads.hpp"

namespace ergmpi {

/// The ends of the free dyads in classes, the largest first, such that exchanging two actors of a class changes neither
/// the sample space nor any statistic.
std::vector<std::vector<Actor>> interchangeable_actors(const Model& model, const FreeDyads& free);

}  // namespace ergmpi
