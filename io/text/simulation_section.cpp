#include <fmt/format.h>

#include "io/result/chain_record.hpp"
#include "io/result/model_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/sections.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {

std::string simulation_text(const Group& result) {
  const Group simulation = result.group("simulation");
  const ModelRecord model = read_model(result);
  const ChainSummary sample = read_chain_summary(simulation, model.names.size());
  std::string effort =
      fmt::format("Simulated {} networks{}: {} chains, with a burn-in of {} and an interval of {} proposals.\n",
                  sample.chains * sample.length, simulation.has("taper") ? " from the tapered model" : "",
                  sample.chains, simulation.get<std::uint64_t>("burnin"), sample.interval);
  if (result.has("fit")) return effort;

  const auto coefficients = simulation.read<double>("coefficients", model.names.size());
  TextTable table({"", "Coefficient", "Mean", "SD", "R-hat", "ESS"});
  for (std::size_t index = 0; index < sample.statistics.size(); ++index) {
    const DrawSummary& draws = sample.statistics[index];
    TextTable::Row row{model.names[index], decimal_text(coefficients[index], 5)};
    if (!model.is_decay[index]) {
      row.insert(row.end(), {decimal_text(draws.mean, 4), decimal_text(draws.sd, 4), decimal_text(draws.rhat, 3),
                             decimal_text(draws.ess, 0)});
    }
    table.add(std::move(row));
  }
  return fmt::format("{}\n{}\n{}", model_heading(result), effort, table.plain());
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
