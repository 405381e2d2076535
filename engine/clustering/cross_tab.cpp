#include "engine/clustering/cross_tab.hpp"

#include <algorithm>
#include <map>

#include "engine/network/level_order.hpp"

namespace ergmpi {

CrossTab cross_tabulate(std::string attribute, std::span<const std::string> values,
                        std::span<const std::uint32_t> group_of, std::size_t groups) {
  constexpr const char* no_value = "NA";
  std::map<std::string, std::vector<std::uint64_t>> counts;
  for (std::size_t item = 0; item < values.size(); ++item) {
    ++counts.try_emplace(values[item].empty() ? no_value : values[item], groups).first->second[group_of[item]];
  }
  CrossTab table{std::move(attribute), {}, {}};
  for (const auto& [level, row] : counts) {
    if (level != no_value && level != CrossTab::several_values) table.levels.push_back(level);
  }
  table.levels = sorted_levels(std::move(table.levels));
  for (const char* level : {CrossTab::several_values, no_value}) {
    if (counts.contains(level)) table.levels.emplace_back(level);
  }
  for (const std::string& level : table.levels) std::ranges::copy(counts[level], std::back_inserter(table.counts));
  return table;
}

double adjusted_rand_index(const CrossTab& table) {
  const auto pairs = [](double count) { return count * (count - 1) / 2; };
  std::vector<double> by_level(table.levels.size());
  std::vector<double> by_group(table.groups());
  double items = 0;
  double in_both = 0;
  for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
    const auto count = static_cast<double>(table.counts[cell]);
    by_level[cell / by_group.size()] += count;
    by_group[cell % by_group.size()] += count;
    items += count;
    in_both += pairs(count);
  }
  double in_level = 0;
  double in_group = 0;
  for (const double count : by_level) in_level += pairs(count);
  for (const double count : by_group) in_group += pairs(count);
  if (in_both == in_level && in_both == in_group) return 1;
  const double by_chance = in_level * in_group / pairs(items);
  return (in_both - by_chance) / (((in_level + in_group) / 2) - by_chance);
}

}  // namespace ergmpi
