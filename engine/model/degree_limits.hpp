#pragma once

#include <string_view>

#include "engine/formula/attributes.hpp"
#include "engine/model/constraints.hpp"

// Both of these narrow the bounds that are already there.

namespace ergmpi {

/// Holds those actors at their observed degrees.
void fix_degrees(Constraints& constraints, const Network& network, Side side, ActorRange actors);

struct DegreeLimit {
  std::string_view name;  ///< bd()'s argument
  Side side;
  bool upper;
};

/// `values` is a number, one for each actor with NA for no limit, or an attribute. Throws an InputError that names
/// the actors who break the limit.
void limit_degrees(Constraints& constraints, const Network& network, DegreeLimit limit, const Expression& values);

}  // namespace ergmpi
