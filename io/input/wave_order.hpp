#pragma once

#include <string>
#include <vector>

#include "engine/network/network.hpp"
#include "engine/support/observer.hpp"

namespace ergmpi {

/// Puts waves that come in level order into order of time. Their names must be numbers, or differ only in numbers, as
/// t9 and t10 or 2024-03 and 2024-11 do; any others are an InputError, since their order would be a guess.
void order_waves(std::vector<NamedNetwork>& waves, const std::string& column, Observer& observer);

}  // namespace ergmpi
