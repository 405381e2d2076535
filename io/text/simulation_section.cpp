#include <fmt/format.h>

#include "io/result/chain_record.hpp"
#include "io/result/model_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/sections.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {

TextTable simulation_table(const Group& result) {
  const Group simulation = result.group("simulation");
  const ModelRecord model = read_model(result);
  const ChainSummary sample = read_chain_summary(simulation, model.names.size());
  const std::size_t size = model.names.size();
  const auto coefficients = simulation.read<double>("coefficients", size);
  const auto observed = simulation.has("observed") ? simulation.read<double>("observed", size) : std::vector<double>();
  const auto monitored =
      simulation.has("monitored") ? simulation.read_flags("monitored", size) : std::vector<bool>(size);
  TextTable table({"", "Coefficient", "Observed", "Mean", "SD", "R-hat", "ESS"});
  for (std::size_t index = 0; index < sample.statistics.size(); ++index) {
    const DrawSummary& draws = sample.statistics[index];
    const bool is_decay = model.is_decay[index];
    TextTable::Row row{model.names[index],
                       monitored[index] && !is_decay ? "(monitored)" : decimal_text(coefficients[index], 5)};
    if (!is_decay) {
      row.insert(row.end(), {observed.empty() ? "" : statistic_text(observed[index]), decimal_text(draws.mean, 4),
                             decimal_text(draws.sd, 4), decimal_text(draws.rhat, 3), decimal_text(draws.ess, 0)});
    }
    table.add(std::move(row));
  }
  table.drop_empty_columns();
  return table;
}

std::string simulation_text(const Group& result) {
  const Group simulation = result.group("simulation");
  const ModelRecord model = read_model(result);
  const ChainSummary sample = read_chain_summary(simulation, model.names.size());
  std::string effort = fmt::format(
      "Simulated {}{} in {}, {} apart, after a burn-in of {}.\n", counted(sample.chains * sample.length, "network"),
      simulation.has("taper") ? " from the tapered model" : "", counted(sample.chains, "chain"),
      counted(sample.interval, "proposal"), simulation.get<std::uint64_t>("burnin"));
  if (result.has("fit")) return effort;
  return fmt::format("{}\n{}\n{}", model_heading(result), effort, simulation_table(result).plain());
}

void add_simulation_json(const Group& result, Json& json) {
  if (result.has("fit")) return;
  const Group simulation = result.group("simulation");
  const ModelRecord model = read_model(result);
  const ChainSummary sample = read_chain_summary(simulation, model.names.size());
  Json statistics = Json::object();
  for (std::size_t index = 0; index < sample.statistics.size(); ++index) {
    if (model.is_decay[index]) continue;
    const auto [mean, sd, ess, rhat] = sample.statistics[index];
    statistics.add(model.names[index],
                   Json::object().add("mean", mean).add("sd", sd).add("ess", ess).add("rhat", rhat));
  }
  json.add("statistics", statistics).add("proposals", simulation.get<std::uint64_t>("proposals"));
  json.add("draws", sample.chains * sample.length).add("interval", sample.interval);
  json.add("burnin", simulation.get<std::uint64_t>("burnin")).add("tapered", simulation.has("taper"));
}

}  // namespace ergmpi
