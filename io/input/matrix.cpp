#include "io/input/matrix.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "io/input/cells.hpp"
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

/// The numbers of a matrix. If rows and columns are the same actors, columns are counted in the order of the rows.
class Grid {
 public:
  Grid(const Table& table, const MatrixLayout& layout, const Axes& axes, bool bipartite)
      : table_(&table), layout_(&layout), style_(table.separator()), place_(layout.columns), stored_(layout.columns) {
    Labels rows;
    for (const std::string_view label : layout.row_labels) rows.add(label);
    const auto is_row = [&](std::string_view label) { return rows.has(label); };
    // Two modes that are both numbered from 1 share their labels, but not their actors.
    square_ = !bipartite || (layout.rows == layout.columns && rows.size() > 0 && !style_.number(rows[0]) &&
                             std::all_of(layout.column_labels.begin(), layout.column_labels.end(), is_row));
    const bool by_label = square_ && rows.size() > 0 && !layout.column_labels.empty();
    for (std::size_t column = 0; column < axes[1].size(); ++column) {
      place_[column] = by_label ? rows.find(layout.column_labels[column]) : column;
      stored_[place_[column]] = column;
    }
    for_each_filled([&](std::size_t i, std::size_t j) { style_.see(text(i, j)); });
    if (const std::string doubt = style_.doubt(); !doubt.empty()) throw InputError(table.source() + ": " + doubt);
  }

  [[nodiscard]] bool square() const { return square_; }
  [[nodiscard]] bool on_diagonal(std::size_t i, std::size_t j) const { return square_ && i == j; }
  [[nodiscard]] std::size_t stored_column(std::size_t j) const { return stored_[j]; }
  [[nodiscard]] std::string_view text(std::size_t i, std::size_t j) const {
    return table_->cell(layout_->first_row + i, layout_->first_column + stored_[j]);
  }
  /// 0 for an empty cell, and for whatever else than a number marks the diagonal.
  [[nodiscard]] double value(std::size_t i, std::size_t j) const {
    const std::string_view cell = text(i, j);
    if (cell.empty() || cell == "0") return 0;
    const std::optional<double> number = style_.number(cell);
    if (on_diagonal(i, j) && (!number || std::isnan(*number))) return 0;
    if (!number) throw InputError(fmt::format("{}: '{:.60}' is not a finite number.", where(i, j), cell));
    return *number;
  }
  [[nodiscard]] std::string where(std::size_t i, std::size_t j) const {
    const auto name = [](const auto& labels, std::size_t at) {
      return labels.empty() ? std::to_string(at + 1) : fmt::format("'{}'", labels[at]);
    };
    return fmt::format("{} (row {}, column {})", table_->where(layout_->first_row + i), name(layout_->row_labels, i),
                       name(layout_->column_labels, stored_[j]));
  }

  void for_each_filled(auto visit) const {
    for (std::size_t i = 0; i < layout_->rows; ++i) {
      const std::size_t row = layout_->first_row + i;
      const std::size_t width = table_->width(row);
      if (width > layout_->first_column + layout_->columns) {
        throw InputError(fmt::format("{}: the row has more cells than the matrix has columns.", table_->where(row)));
      }
      for (std::size_t column = layout_->first_column; column < width; ++column) {
        if (!table_->cell(row, column).empty()) visit(i, place_[column - layout_->first_column]);
      }
    }
  }

 private:
  const Table* table_;
  const MatrixLayout* layout_;
  NumberStyle style_;
  bool square_ = false;
  std::vector<std::size_t> place_;   ///< of each column of the file
  std::vector<std::size_t> stored_;  ///< the inverse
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
  const Grid grid(table, layout, relation.axes, options.bipartite);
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
