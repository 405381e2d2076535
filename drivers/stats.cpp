#include <fmt/format.h>

#include "drivers/common/model_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "io/text/show.hpp"
#include "io/text/statistics_section.hpp"

namespace ergmpi {
namespace {

Statistics observed_statistics(const Model& model, Observer& observer) {
  const ModelRecord record = describe(model);
  const std::vector<double> values = model.observed_statistics();
  Statistics statistics;
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (record.is_decay[index]) continue;
    statistics.names.push_back(record.names[index]);
    statistics.values.push_back(values[index]);
  }
  for (const Decay& decay : model.decays()) {
    observer.note(fmt::format("{} is counted at a decay of {}.", record.names[decay.index - 1], decay.start));
  }
  if (!model.network().missing.empty()) observer.note("Unobserved dyads are counted as having no tie.");
  return statistics;
}

Status run_stats(const Options& options, Session& session) {
  const Model model(read_joint_spec(options, session.observer()));
  announce_terms(model, session.observer());
  const Statistics statistics = observed_statistics(model, session.observer());
  if (session.out()) {
    ResultWriter result(session, model);
    write_statistics(result.root(), statistics);
    return result.publish_and_show(options);
  }
  if (options.has("json")) {
    Json json = Json::object();
    add_statistics_json(statistics, json);
    print_json(json);
  } else {
    print_output(statistics_text(statistics));
  }
  return Status::done;
}

}  // namespace

Command stats_command() {
  return {.name = "stats",
          .summary = "count a model's statistics on the observed network",
          .example = "--edges ties.csv --undirected --model 'edges + triangle + degree(0:3)'",
          .writes = Writes::when_asked,
          .options = {network_options(), joint_network_options(), response_options(), model_options()},
          .run = run_stats};
}

}  // namespace ergmpi
