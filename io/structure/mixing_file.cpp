#include "io/structure/mixing_file.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "io/input/column_names.hpp"
#include "io/input/grid.hpp"
#include "io/input/matrix.hpp"
#include "io/input/pair_list.hpp"
#include "io/input/read_table.hpp"

namespace ergmpi {
namespace {

/// A network's diagonal may hold anything, but a table's is what matters most.
void require_diagonal(const input::Table& table, const input::MatrixOptions& options) {
  const input::MatrixLayout layout = input::find_matrix_layout(table, options.header, options.bipartite, {});
  const input::Grid grid(table, layout, options.bipartite);
  grid.for_each_filled([&](std::size_t row, std::size_t column) {
    const std::string_view text = grid.text(row, column);
    if (row != column || grid.value(row, column) != 0 || text.starts_with('0')) return;
    throw InputError(fmt::format("{}: '{:.60}' is not a count.", grid.where(row, column), text));
  });
}

input::Relation read_cells(input::Table table, const NetworkSource& source, input::Directory& levels,
                           Observer& observer) {
  const bool is_list = table.width(0) <= 4 &&
                       input::is_one_of(table.cell(0, table.width(0) - 1), "freq frequency count n ties weight value");
  if (is_list) {
    const input::PairList list(std::move(table), true, levels, observer);
    input::Relation cells = list.relation(levels);
    if (list.other_columns().empty())
      throw InputError(fmt::format("{} needs two columns of levels and one of counts.", cells.source));
    cells.columns.push_back(list.values(list.other_columns().back()));
    if (!cells.columns.front().fault.empty()) throw InputError(cells.columns.front().fault);
    return cells;
  }
  const input::MatrixOptions options{source.kind != NetworkKind::undirected, source.bipartite(), source.format.header};
  input::Relation cells = input::read_matrix(table, options, levels, observer);
  require_diagonal(table, options);
  return cells;
}

void fill_counts(const input::Relation& cells, MixingTable& table) {
  for (std::size_t at = 0; at < cells.pairs.size(); ++at) {
    const auto [row, column, line] = cells.pairs[at];
    const double count = cells.columns.front().numbers[at];
    const std::string where =
        fmt::format("{}: the count for '{}' and '{}'", cells.where(at), table.levels[row], table.levels[column]);
    if (!(count >= 0) || count > 1e15 || count != std::floor(count)) {
      throw InputError(
          fmt::format("{} is {}, but it must be a whole number from 0 up. The tests need counts, not shares.", where,
                      std::isnan(count) ? "missing" : fmt::to_string(count)));
    }
    double& cell = table.counts[(row * table.size()) + column];
    if (count == 0) continue;
    if (cell != 0 && (!table.symmetric || cell != count))
      throw InputError(fmt::format("{} was given before, as {}.", where, cell));
    cell = count;
    if (table.symmetric) table.counts[(column * table.size()) + row] = count;
  }
}

/// As R's `addmargins` and spreadsheets add them.
void drop_margins(const std::string& path, MixingTable& table, Observer& observer) {
  const auto margin = std::ranges::find_if(table.levels, [](const std::string& level) {
    return input::is_one_of(level, "total totals sum all") || input::same_name(level, "grand total");
  });
  if (margin == table.levels.end()) return;
  const auto place = static_cast<std::size_t>(margin - table.levels.begin());
  std::vector<double> inner;
  for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
    if (cell / table.size() != place && cell % table.size() != place) inner.push_back(table.counts[cell]);
  }
  observer.note(fmt::format("{}: '{}' is taken as a margin, and set aside.", path, *margin));
  table.levels.erase(margin);
  table.counts = std::move(inner);
}

bool looks_undirected(const MixingTable& table) {
  for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
    if (table.counts[cell] != table.counts[(cell % table.size() * table.size()) + (cell / table.size())]) return false;
  }
  return table.ties() > table.ties_within();
}

}  // namespace

MixingTable read_mixing_table(const std::string& path, const NetworkSource& source, Observer& observer) {
  input::Directory levels;
  const input::Relation cells =
      read_cells(input::read_table(path, source.format, input::Columns::several, observer), source, levels, observer);
  const std::size_t size = levels.actors().size();
  check_mixing_levels(size, path);
  MixingTable table{"", levels.actors().texts(), std::vector<double>(size * size),
                    source.kind == NetworkKind::undirected};
  fill_counts(cells, table);
  drop_margins(path, table, observer);
  check_mixing_levels(table.size(), path);
  if (source.kind == NetworkKind::unstated && looks_undirected(table)) {
    observer.warn(
        fmt::format("{} is symmetric. If each tie between two levels stands in both cells, add --undirected.", path));
  }
  return table;
}

}  // namespace ergmpi
