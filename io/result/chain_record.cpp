#include "io/result/chain_record.hpp"

#include <array>
#include <utility>

namespace ergmpi {
namespace {

constexpr std::array<std::pair<const char*, double DrawSummary::*>, 4> summary_fields{
    {{"mean", &DrawSummary::mean}, {"sd", &DrawSummary::sd}, {"ess", &DrawSummary::ess}, {"rhat", &DrawSummary::rhat}}};

}  // namespace

void write_draws(const Group& group, const Draws& draws) {
  group.write_slices("statistics", draws.chains, {draws.length(), draws.statistics});
}

Draws read_draws(const Group& group) {
  const Extent extent = group.extent("statistics");
  Draws draws;
  draws.statistics = extent.at(2);
  for (std::size_t chain = 0; chain < extent[0]; ++chain) {
    draws.chains.push_back(group.read_rows<double>("statistics", chain, 1));
  }
  return draws;
}

void write_chains(const Group& parent, const std::vector<std::string>& names, const Draws& draws,
                  std::span<const DrawSummary> summaries, std::uint64_t interval) {
  const Group group = parent.create_group("chains");
  group.set("interval", interval);
  group.write("names", names);
  write_draws(group, draws);
  if (summaries.empty()) return;  // as when a fit failed
  for (const auto& [name, field] : summary_fields) {
    std::vector<double> values;
    values.reserve(summaries.size());
    for (const DrawSummary& summary : summaries) values.push_back(summary.*field);
    group.write(name, values);
  }
}

ChainSummary read_chain_summary(const Group& parent, std::size_t statistics) {
  const Group group = parent.group("chains");
  const Extent extent = group.extent("statistics");
  ChainSummary summary{extent.at(0), extent.at(1), group.get<std::uint64_t>("interval"), {}};
  if (!group.has("mean")) return summary;
  summary.statistics.resize(statistics);
  for (const auto& [name, field] : summary_fields) {
    const auto values = group.read<double>(name, statistics);
    for (std::size_t index = 0; index < statistics; ++index) summary.statistics[index].*field = values[index];
  }
  return summary;
}

void write_taper(const Group& parent, const Taper& taper) {
  if (!taper.active()) return;
  const Group group = parent.create_group("taper");
  group.write("centre", taper.centre);
  group.write("strength", taper.strength);
}

Taper read_taper(const Group& parent, std::size_t statistics) {
  if (!parent.has("taper")) return {};
  return {parent.read<double>("taper/centre", statistics), parent.read<double>("taper/strength", statistics)};
}

}  // namespace ergmpi
