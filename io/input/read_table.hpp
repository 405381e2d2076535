#pragma once

#include <string>
#include <string_view>

#include "engine/support/observer.hpp"
#include "io/input/separator.hpp"
#include "io/input/table.hpp"
#include "io/input/text_format.hpp"

namespace ergmpi::input {

/// The rows of a text file from its header on, or from its first data if it has none. There is at least one.
Table read_table(const std::string& path, const TextFormat& format, Columns columns, Observer& observer);

}  // namespace ergmpi::input
