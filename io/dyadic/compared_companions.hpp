#pragma once

#include "io/result/compared_fits.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// If the result is of regress, influence or ame, describes it and returns what kind of likelihood it has, if any.
std::optional<std::string> read_compared_companion(const Group& result, ComparedFit& compared);

}  // namespace ergmpi
