#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ergmpi {

/// The text with control characters spelled out, as \x1b, so that a user's label cannot command a terminal.
std::string printable(std::string_view text);
/// Likewise, but keeps line feeds: for a message of several lines.
std::string printable_lines(std::string_view text);

}  // namespace ergmpi
