#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ergmpi {

/// How many items of each level of an attribute fall in each group of a clustering.
struct CrossTab {
  static constexpr const char* several_values = "(varies)";

  std::string attribute;
  std::vector<std::string> levels;    ///< in level order, and then `several_values` and "NA"
  std::vector<std::uint64_t> counts;  ///< (level, group)

  [[nodiscard]] std::size_t groups() const { return levels.empty() ? 0 : counts.size() / levels.size(); }
};

/// An empty value counts as "NA".
CrossTab cross_tabulate(std::string attribute, std::span<const std::string> values,
                        std::span<const std::uint32_t> group_of, std::size_t groups);

/// Hubert and Arabie's (1985) agreement of the levels and the groups: 1 if they are the same, 0 as by chance.
double adjusted_rand_index(const CrossTab& table);

}  // namespace ergmpi
