#pragma once

#include <string_view>

#include "engine/estimation/fit.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// As in the file, the JSON and the options.
std::string_view method_name(Method method);
std::string_view outcome_name(Outcome outcome);

/// Writes /fit, /chains, /iterations and /bridges. `targeted` says that it matched given statistics, not the network's.
void write_fit(const Group& result, const Fit& fit, bool targeted = false);
/// Reads /fit but for its covariance, and none of the samples.
Fit read_fit(const Group& result);
bool is_targeted(const Group& result);

/// Whether there is a /fit whose estimate cannot be trusted.
bool holds_failed_fit(const Group& result);

}  // namespace ergmpi
