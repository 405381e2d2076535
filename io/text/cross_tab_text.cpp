#include "io/text/cross_tab_text.hpp"

#include <fmt/format.h>

namespace ergmpi {

std::vector<std::string> numbered_names(std::string_view noun, std::size_t count) {
  std::vector<std::string> names;
  for (std::size_t number = 1; number <= count; ++number) names.push_back(fmt::format("{} {}", noun, number));
  return names;
}

TextTable cross_tab_table(const CrossTab& counted, std::string_view noun) {
  TextTable::Row header = numbered_names(noun, counted.groups());
  header.insert(header.begin(), counted.attribute);
  TextTable table(std::move(header));
  auto count = counted.counts.begin();
  for (const std::string& level : counted.levels) {
    TextTable::Row row{level};
    while (row.size() <= counted.groups()) row.push_back(std::to_string(*count++));
    table.add(std::move(row));
  }
  return table;
}

Json cross_tabs_json(std::span<const CrossTab> tables) {
  Json all = Json::object();
  for (const CrossTab& counted : tables) {
    Json table = Json::object();
    auto count = counted.counts.begin();
    for (const std::string& level : counted.levels) {
      Json row = Json::array();
      for (std::size_t group = 0; group < counted.groups(); ++group) row.push(*count++);
      table.add(level, row);
    }
    all.add(counted.attribute, table);
  }
  return all;
}

}  // namespace ergmpi
