#pragma once

#include <array>
#include <vector>

#include "engine/support/observer.hpp"
#include "io/input/directory.hpp"
#include "io/input/matrix_layout.hpp"

namespace ergmpi::input {

/// The actors of a matrix's rows and of its columns.
using Axes = std::array<std::vector<Label>, 2>;

/// Joins a matrix to the actors: by its labels, or by position if it has none. With `others_allowed`, a row or column
/// that names no known actor is `Labels::absent` and no error.
Axes join_axes(const Table& table, const MatrixLayout& layout, bool bipartite, bool others_allowed,
               Directory& directory, Observer& observer);

}  // namespace ergmpi::input
