#include "io/result/simulation_record.hpp"

#include <array>
#include <utility>

#include "io/result/chain_record.hpp"

namespace ergmpi {
namespace {

constexpr std::array<std::pair<const char*, std::vector<double> GofTable::*>, 5> per_bin_fields{
    {{"observed", &GofTable::observed},
     {"min", &GofTable::min},
     {"mean", &GofTable::mean},
     {"max", &GofTable::max},
     {"p", &GofTable::p}}};

}  // namespace

void write_simulation(const Group& result, const std::vector<std::string>& names, const SimulationOptions& options,
                      const Simulation& simulation) {
  const Group group = result.create_group("simulation");
  group.set("proposals", simulation.proposals);
  group.set("burnin", simulation.burnin);
  group.write("coefficients", options.coefficients);
  write_taper(group, options.taper);
  write_chains(group, names, simulation.draws, simulation.summaries, simulation.interval);
  if (!result.has("chains")) result.link("chains", group.group("chains"));
}

void write_gof(const Group& result, const std::vector<GofTable>& tables) {
  const Group gof = result.create_group("gof");
  for (const GofTable& table : tables) {
    const Group group = gof.create_member(table.name);
    const std::size_t bins = table.bins.size();
    group.set("note", table.note);
    group.write("bins", table.bins);
    for (const auto& [name, field] : per_bin_fields) group.write(name, table.*field);
    group.write<double>("simulated", table.simulated, {bins == 0 ? 0 : table.simulated.size() / bins, bins});
  }
}

std::vector<GofTable> read_gof(const Group& result) {
  std::vector<GofTable> tables;
  for (const Group& group : result.group("gof").members()) {
    GofTable& table = tables.emplace_back();
    table.name = group.get<std::string>("name");
    table.note = group.get<std::string>("note");
    table.bins = group.read<std::string>("bins");
    for (const auto& [name, field] : per_bin_fields) table.*field = group.read<double>(name, table.bins.size());
  }
  return tables;
}

}  // namespace ergmpi
