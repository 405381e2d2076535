#pragma once

#include <optional>

#include "engine/support/observer.hpp"
#include "io/input/directory.hpp"
#include "io/input/relation.hpp"
#include "io/input/table.hpp"

namespace ergmpi::input {

struct MatrixOptions {
  bool directed = false;
  bool bipartite = false;
  std::optional<bool> header;
  bool others_allowed = false;  ///< whether it may cover more actors than the directory has
};

/// The cells of a matrix that are not zero, with their values as the column "weight". An undirected matrix must be
/// symmetric or have one half left out, and gives each pair once.
Relation read_matrix(const Table& table, const MatrixOptions& options, Directory& directory, Observer& observer);

}  // namespace ergmpi::input
