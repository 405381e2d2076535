#pragma once

#include <cstdint>
#include <string>
#include <vector>

// How the arrays of a result file become tidy tables: a row for each element, led by its place in each dimension.
// A path is relative to the table's group, or to the result if it begins with a slash.

namespace ergmpi {

struct Dimension {
  /// Without `labels`, places count from 1. Without a `name`, the dimension gets no column.
  Dimension(std::string title = {}, std::string names = {}) : name(std::move(title)), labels(std::move(names)) {}

  std::string name;
  std::string labels;
};

/// An array of the table's shape. A result need not have it.
struct Column {
  enum class Holds : std::uint8_t {
    values,
    places,  ///< counted from 0, and written as their `labels` or else counted from 1; -1 is missing
    tails,   ///< places too, from an array with one more dimension: the first of each two
    heads
  };

  Column(const char* array) : name(array), dataset(array) {}
  Column(std::string title, std::string array, Holds kind = Holds::values, std::string names = {})
      : name(std::move(title)), dataset(std::move(array)), holds(kind), labels(std::move(names)) {}

  std::string name;
  std::string dataset;
  Holds holds = Holds::values;
  std::string labels;
};

struct TableLayout {
  std::string name;
  /// The arrays' group. A part such as "{table}" stands for every member, and adds a column with its name.
  std::string group;
  std::vector<Dimension> dimensions;
  std::vector<Column> columns;
  std::string needs{};  ///< a path without which the table would repeat another  // NOLINT(*-redundant-member-init)
};

/// The tables that have been given names. An array that none of them holds is still exported, under its path.
std::vector<TableLayout> declared_layouts();

/// Groups and arrays that are not exported by their layout: code writes them, or they repeat others. "*" is any member.
std::vector<std::string> paths_set_aside();

}  // namespace ergmpi
