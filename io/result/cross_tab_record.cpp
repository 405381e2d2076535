#include "io/result/cross_tab_record.hpp"

namespace ergmpi {

void write_cross_tabs(const Group& group, std::span<const CrossTab> tables) {
  const Group cross_tabs = group.create_group("cross_tabs");
  for (const CrossTab& table : tables) {
    const Group member = cross_tabs.create_member(table.attribute);
    member.write("levels", table.levels);
    member.write<std::uint64_t>("counts", table.counts, {table.levels.size(), table.groups()});
  }
}

std::vector<CrossTab> read_cross_tabs(const Group& group, std::size_t groups) {
  std::vector<CrossTab> tables;
  for (const Group& member : group.group("cross_tabs").members()) {
    CrossTab& table = tables.emplace_back();
    table.attribute = member.get<std::string>("name");
    table.levels = member.read<std::string>("levels");
    table.counts = member.read<std::uint64_t>("counts", table.levels.size() * groups);
  }
  return tables;
}

}  // namespace ergmpi
