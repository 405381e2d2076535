#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ergmpi {

/// " Did you mean 'triangle'?" for the candidate nearest to `name`, or nothing if none is near.
std::string suggest(std::string_view name, std::span<const std::string> candidates);

/// "a, b, c and 4 more": at most `most` of the names, for a message.
std::string list_names(std::span<const std::string> names, std::size_t most = 8);

}  // namespace ergmpi
