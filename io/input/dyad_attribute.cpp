#include "io/input/dyad_attribute.hpp"

#include <fmt/format.h>

namespace ergmpi::input {
namespace {

Attribute attribute_at_end(const DyadColumn& column, std::span<const std::uint32_t> chosen, const Roster& roster,
                           std::size_t end) {
  const Sheet& sheet = column.list->sheet();
  const Actor actors = roster.shape().actors;
  Attribute attribute{sheet.names[column.index], std::vector<std::string>(actors), sheet.table.source(),
                      std::vector<std::uint32_t>(actors), sheet.fault(column.index, *column.style)};
  for (const std::uint32_t pair : chosen) {
    const LabelPair& labels = column.relation->pairs[pair];
    const Label label = end == 0 ? labels.from : labels.to;
    const Actor actor = roster.actor(label, end);
    const std::size_t row = column.list->rows()[pair];
    std::string cell = column.style->standard(sheet.table.cell(row, column.index));
    if (attribute.lines[actor] == 0) {
      attribute.lines[actor] = labels.line;
      attribute.cells[actor] = std::move(cell);
    } else if (cell != attribute.cells[actor]) {
      attribute.fault = fmt::format("{} is no attribute of actors: '{}' has '{}' here, but '{}' on line {}.",
                                    sheet.where(row, column.index), roster.text(label), cell, attribute.cells[actor],
                                    attribute.lines[actor]);
      break;
    }
  }
  // An actor who never stands at this end has no value; a message can point to a row that names it at the other.
  for (const std::uint32_t pair : chosen) {
    const LabelPair& labels = column.relation->pairs[pair];
    std::uint32_t& line = attribute.lines[roster.actor(end == 0 ? labels.to : labels.from, 1 - end)];
    if (line == 0) line = labels.line;
  }
  return attribute;
}

}  // namespace

Attribute dyad_attribute(const DyadColumn& column, std::span<const std::uint32_t> chosen, const Roster& roster) {
  Attribute first = attribute_at_end(column, chosen, roster, 0);
  if (first.fault.empty() || !roster.shape().bipartite()) return first;
  Attribute second = attribute_at_end(column, chosen, roster, 1);
  if (second.fault.empty()) return second;
  return first;
}

}  // namespace ergmpi::input
