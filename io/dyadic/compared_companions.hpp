#pragma once

#include <optional>
#include <string>

#include "io/result/compared_fits.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

// The kinds of likelihood that ERGMs and regressions have in common.
inline constexpr const char* plain_likelihood = "a likelihood";
inline constexpr const char* continuous_likelihood = "a density of continuous values";

/// If the result is of regress, influence or ame, describes it and returns what kind of likelihood it has, if any.
std::optional<std::string> read_compared_companion(const Group& result, ComparedFit& compared);

}  // namespace ergmpi
