#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/export/csv.hpp"
#include "io/export/layouts.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// A result, or one fit of a batch.
struct Source {
  Group result;
  std::string lead;  ///< what its rows begin with: the fit's name and a comma, or nothing
};

/// Takes each row of a table, without its line's end.
using RowSink = std::function<void(std::string_view row)>;

/// A table that has not been read yet. It refers to its sources.
struct ExportTable {
  std::string name;
  std::vector<std::string> header;  ///< without the sources' own column
  std::function<void(const Source& source, const RowSink& sink)> write;
};

/// The fields with a comma between each two.
template <class... Rest>
std::string joined_fields(const Field& first, const Rest&... rest) {
  return (first.written() + ... + ("," + rest.written()));
}

/// So many entries of an array's first dimension from `first` on, flattened.
std::vector<Field> read_fields(const Group& group, const std::string& dataset, std::size_t first, std::size_t count);
std::vector<Field> read_fields(const Group& group, const std::string& dataset);

/// With the columns that any source has rows of; its header is empty if there are none.
ExportTable array_table(TableLayout layout, std::span<const Source> sources);

/// The tables that are more than arrays side by side: coefficients with their tests, actors, simulated networks.
std::vector<ExportTable> composed_tables(std::span<const Source> sources);

/// What neither the `declared` layouts nor `composed_tables` hold.
struct Leftovers {
  std::vector<TableLayout> layouts;  ///< one for each array
  std::vector<std::string> summary;  ///< the rows of (path, value) for attributes, single values and options
};
Leftovers find_leftovers(const Group& result, std::span<const TableLayout> declared);

}  // namespace ergmpi
