#include "io/input/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "io/input/grid.hpp"
#include "io/input/matrix_axes.hpp"

namespace ergmpi::input {
namespace {

/// What the cells on one side of the diagonal hold.
struct Half {
  std::size_t zeros = 0;
  std::size_t unobserved = 0;
  std::size_t others = 0;

  [[nodiscard]] std::size_t filled() const { return zeros + unobserved + others; }
  /// Whether it is nothing but padding: empty, all 0 or all NA.
  [[nodiscard]] bool padding() const { return others == 0 && (zeros == 0 || unobserved == 0); }
};

/// Which sides of the diagonal hold data.
struct Sides {
  bool lower = true;
  bool upper = true;

  [[nodiscard]] bool cover(std::size_t i, std::size_t j) const { return i == j || (i > j ? lower : upper); }
};

/// Where some cells say 0, an empty one may mean either 0 or unobserved.
void refuse_empty_cells(const Grid& grid, const MatrixLayout& layout, Sides sides) {
  for (std::size_t i = 0; i < layout.rows; ++i) {
    for (std::size_t j = 0; j < layout.columns; ++j) {
      if (!sides.cover(i, j) || grid.on_diagonal(i, j) || !grid.text(i, j).empty()) continue;
      throw InputError(
          fmt::format("{}: the cell is empty. Write 0, or NA if it is unobserved; only an --undirected matrix may "
                      "leave out one half.",
                      grid.where(i, j)));
    }
  }
}

Sides sides_with_data(const Grid& grid, const MatrixLayout& layout, bool symmetric) {
  Half lower;
  Half upper;
  grid.for_each_filled([&](std::size_t i, std::size_t j) {
    if (grid.on_diagonal(i, j)) return;
    Half& half = i > j ? lower : upper;
    const double value = grid.value(i, j);
    half.zeros += value == 0 ? 1 : 0;
    half.unobserved += std::isnan(value) ? 1 : 0;
    half.others += std::abs(value) > 0 ? 1 : 0;
  });
  const auto left_out = [&](const Half& half, const Half& other) {
    return symmetric && half.padding() && (other.others > 0 || (half.filled() == 0 && other.filled() > 0));
  };
  const Sides sides{!left_out(lower, upper), !left_out(upper, lower)};
  if ((sides.lower && lower.zeros > 0) || (sides.upper && upper.zeros > 0)) refuse_empty_cells(grid, layout, sides);
  return sides;
}

void check_mirror(const Grid& grid, std::size_t i, std::size_t j) {
  const double value = grid.value(i, j);
  const double mirrored = grid.value(j, i);
  if (same_value(value, mirrored)) return;
  throw InputError(
      fmt::format("{} has '{}', but {} has '{}'. The matrix of an undirected network must be symmetric; "
                  "is the network --directed?",
                  grid.where(i, j), grid.text(i, j), grid.where(j, i), grid.text(j, i)));
}

}  // namespace

Relation read_matrix(const Table& table, const MatrixOptions& options, Directory& directory, Observer& observer) {
  const MatrixLayout layout = find_matrix_layout(table, options.header, options.bipartite, directory);
  Relation relation;
  relation.source = table.source();
  relation.axes = join_axes(table, layout, options.bipartite, options.others_allowed, directory, observer);
  const Grid grid(table, layout, options.bipartite);
  const bool symmetric = grid.square() && !options.directed;
  const Sides sides = sides_with_data(grid, layout, symmetric);
  const bool mirrored = symmetric && sides.lower && sides.upper;
  if (sides.lower != sides.upper) {
    observer.note(fmt::format("{}: only the {} half of the matrix is filled, and it stands for both.", table.source(),
                              sides.lower ? "lower" : "upper"));
  }
  std::vector<double> weights;
  grid.for_each_filled([&](std::size_t i, std::size_t j) {
    const double value = sides.cover(i, j) ? grid.value(i, j) : 0;
    if (value == 0) return;
    if (mirrored) check_mirror(grid, i, j);
    const LabelPair pair{relation.axes[0][i], relation.axes[1][grid.stored_column(j)],
                         table.line(layout.first_row + i)};
    if ((mirrored && i > j) || pair.from == Labels::absent || pair.to == Labels::absent) return;
    relation.pairs.push_back(pair);
    weights.push_back(value);
  });
  relation.columns.push_back({"weight", std::move(weights), ""});
  return relation;
}

}  // namespace ergmpi::input
