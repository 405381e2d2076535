#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/common/search_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "io/structure/layers_record.hpp"

namespace ergmpi {
namespace {

CpOptions read_cp_options(const Options& options, Session& session) {
  CpOptions plan;
  if (const auto ranks = read_range(options, "rank", 0)) {
    std::tie(plan.lowest_rank, plan.highest_rank) = *ranks;
    plan.stop_early = false;
  }
  plan.starts = options.whole("starts").value_or(plan.starts);
  plan.scaled = !options.has("unscaled");
  plan.seed = session.seed();
  return plan;
}

Status run_layers(const Options& options, Session& session) {
  NetworkSource source = valued_network_source(options);
  source.time = options.required("layer");
  source.time_option = "--layer";
  const LayerStack stack = stack_layers(read_networks(source, session.observer()));
  const CpOptions plan = read_cp_options(options, session);
  check_cp_options(stack, plan);
  const Overlaps overlaps = measure_overlaps(
      stack, {options.numbers("thresholds"), options.whole("draws"), read_chain_options(options, session)},
      session.team(), session.observer());
  const CpModel model = fit_cp_model(stack, plan, session.team(), session.observer());

  ResultWriter result(session);
  write_layers(result.root(), stack, overlaps, model);
  return result.publish_and_show(options);
}

}  // namespace

Command layers_command() {
  const OptionGroup overlap{
      "Overlap",
      {{"layer", Takes::text, "COLUMN", "the column that tells the relations apart"},
       {"response", Takes::text, "COLUMN", "the ties' values; without it, each is 1"},
       {"thresholds", Takes::numbers, "A,B,...", "a dyad is in a layer from this value up; default 1, 2, 5, 10, ..."},
       {"draws", Takes::whole, "N", "rewirings of each layer; default 1000, falling to 100 for large ones"}}};
  const OptionGroup model{
      "The CP model",
      {{"rank", Takes::text, "N|FROM:TO", "how many components, or a range for held-out cells to decide; default 0:8"},
       {"starts", Takes::count, "N", "starts of alternating least squares; default 8"},
       {"unscaled", Takes::nothing, "", "do not divide each layer by its standard deviation"}}};
  return {.name = "layers",
          .summary = "how several relations overlap, and the patterns that they share",
          .example = "--edges ties.csv --nodes people.csv --directed --layer relation --response count",
          .options = {network_options(), overlap, model},
          .run = run_layers};
}

}  // namespace ergmpi
