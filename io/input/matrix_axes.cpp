#include "io/input/matrix_axes.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "io/input/lookalikes.hpp"

namespace ergmpi::input {
namespace {

Axes axes_by_position(const Table& table, const MatrixLayout& layout, bool bipartite, Directory& directory,
                      Observer& observer) {
  if (!directory.closed()) {
    directory.add_numbered(layout.rows, 0);
    if (bipartite) directory.add_numbered(layout.columns, 1);
    observer.note(fmt::format("{} does not label its actors, so they are numbered from 1.", table.source()));
  } else if (directory.order.empty()) {
    throw InputError(
        fmt::format("{} does not label its actors, and no file fixes one order for them. Label its rows "
                    "and columns, or give --nodes.",
                    table.source()));
  } else {
    observer.note(fmt::format("{} does not label its actors, so it is joined by position, in the order of {}.",
                              table.source(), directory.source()));
  }
  Axes axes;
  const bool modes_known = std::any_of(directory.order.begin(), directory.order.end(),
                                       [](const Member& member) { return member.mode == 1; });
  for (const Member& member : directory.order) {
    const bool second_mode = modes_known ? member.mode == 1 : bipartite && axes[0].size() == layout.rows;
    axes[second_mode ? 1 : 0].push_back(member.label);
  }
  if (!bipartite) axes[1] = axes[0];
  if (axes[0].size() != layout.rows || axes[1].size() != layout.columns) {
    throw InputError(fmt::format("{} has {} rows and {} columns, but the actors of {} need {} and {}.", table.source(),
                                 layout.rows, layout.columns, directory.source(), axes[0].size(), axes[1].size()));
  }
  return axes;
}

Labels distinct_labels(const Table& table, const std::vector<std::string_view>& labels, std::string_view axis) {
  Labels distinct;
  for (const std::string_view label : labels) {
    if (distinct.has(label)) throw InputError(fmt::format("{} has two {}s '{}'.", table.source(), axis, label));
    distinct.add(label);
  }
  return distinct;
}

void check_labels(const Table& table, const MatrixLayout& layout, bool bipartite) {
  const Labels rows = distinct_labels(table, layout.row_labels, "row");
  const Labels columns = distinct_labels(table, layout.column_labels, "column");
  if (bipartite || rows.size() == 0) return;
  for (const std::string& column : columns.texts()) {
    if (rows.has(column)) continue;
    throw InputError(
        fmt::format("{} has a column '{}' but no such row.{} If rows and columns are different actors, "
                    "give --bipartite.",
                    table.source(), column, point_to_nearest(column, rows)));
  }
}

}  // namespace

Axes join_axes(const Table& table, const MatrixLayout& layout, bool bipartite, bool others_allowed,
               Directory& directory, Observer& observer) {
  if (layout.rows == 0 || layout.columns == 0 || (!bipartite && layout.rows != layout.columns)) {
    throw InputError(
        fmt::format("{} has {} rows and {} columns of values. A matrix must be square unless the network "
                    "is --bipartite, and a list of ties is given with --edges.",
                    table.source(), layout.rows, layout.columns));
  }
  const bool no_rows = layout.row_labels.empty();
  const bool no_columns = layout.column_labels.empty();
  if (no_rows && no_columns) return axes_by_position(table, layout, bipartite, directory, observer);
  if (bipartite && (no_rows || no_columns)) {
    throw InputError(
        fmt::format("{}: a two-mode matrix needs labels on both rows and columns, or on neither.", table.source()));
  }
  check_labels(table, layout, bipartite);
  const auto actor = [&](std::string_view label, std::size_t row) {
    return others_allowed ? directory.actors().find(label) : directory.actor(label, table, row);
  };
  Axes axes;
  for (const std::string_view label : layout.row_labels) {
    axes[0].push_back(actor(label, layout.first_row + axes[0].size()));
  }
  for (const std::string_view label : layout.column_labels) axes[1].push_back(actor(label, 0));
  if (no_rows) axes[0] = axes[1];
  if (no_columns) axes[1] = axes[0];
  return axes;
}

}  // namespace ergmpi::input
