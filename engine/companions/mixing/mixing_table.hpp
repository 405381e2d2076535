#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/network/network.hpp"

namespace ergmpi {

inline constexpr std::size_t max_mixing_levels = 200;

/// Ties counted by the levels at their two ends.
struct MixingTable {
  std::string attribute;  ///< empty for a table that was given
  std::vector<std::string> levels;
  std::vector<double> counts;  ///< (tail's level, head's level)
  bool symmetric = false;      ///< undirected: a tie between two levels stands in both cells, as in statnet

  [[nodiscard]] std::size_t size() const { return levels.size(); }
  /// Whether the cell's ties are not also those of an earlier one.
  [[nodiscard]] bool is_distinct(std::size_t cell) const { return !symmetric || cell / size() <= cell % size(); }
  [[nodiscard]] double ties() const;
  [[nodiscard]] double ties_within() const;
  /// Newman's (2003): 1 if all ties are within levels, 0 under independence. NaN if one level has all the ties.
  [[nodiscard]] double assortativity() const;
};

/// Throws an InputError unless so many levels make a table.
void check_mixing_levels(std::size_t levels, std::string_view source);

/// `attribute` is a column's name, or an attribute as a term takes it, such as `~age > 40`.
MixingTable tabulate_mixing(const Network& network, const std::string& attribute);

}  // namespace ergmpi
