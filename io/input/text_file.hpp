#pragma once

#include <string>

namespace ergmpi::input {

/// The whole of a file or pipe.
std::string read_bytes(const std::string& path);

/// A text table as UTF-8, without a byte-order mark. A spreadsheet or data file is refused with the way to export it.
std::string read_text(const std::string& path, const std::string& encoding);

}  // namespace ergmpi::input
