#pragma once

#include <string>
#include <string_view>

namespace ergmpi {

/// The text with control characters spelled out, as \x1b, so that a user's label cannot command a terminal.
std::string printable(std::string_view text);
/// Likewise, but with each run of white space as one space: for a formula, which may have been typed on several lines.
std::string printable_line(std::string_view text);
/// Likewise, but keeps line feeds: for a message of several lines.
std::string printable_lines(std::string_view text);

}  // namespace ergmpi
