#pragma once

#include "engine/support/observer.hpp"
#include "io/input/directory.hpp"
#include "io/input/table.hpp"

namespace ergmpi::input {

/// Whether the first row of a list of pairs names its columns. A wrong guess would drop a tie or invent one, so without
/// evidence either way it throws an InputError that names --header.
bool has_pair_header(const Table& table, const Directory& directory, Observer& observer);

}  // namespace ergmpi::input
