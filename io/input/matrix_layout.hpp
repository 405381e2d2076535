#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/input/directory.hpp"
#include "io/input/table.hpp"

namespace ergmpi::input {

/// Where a matrix has its numbers, and what labels it has.
struct MatrixLayout {
  std::size_t first_row = 0;
  std::size_t first_column = 0;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<std::string_view> row_labels;     ///< empty if it has none
  std::vector<std::string_view> column_labels;  ///< likewise
};

/// Without `header`, the first row must show whether it holds labels.
MatrixLayout find_matrix_layout(const Table& table, std::optional<bool> header, bool bipartite,
                                const Directory& directory);

/// Tells a matrix from a list of pairs, once the actors are known.
bool is_matrix(const Table& table, const Directory& directory);

}  // namespace ergmpi::input
