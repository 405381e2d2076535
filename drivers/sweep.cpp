#include "engine/degeneracy/sweep.hpp"

#include "drivers/common/grid_options.hpp"
#include "drivers/common/grid_result.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "io/result/sweep_record.hpp"

namespace ergmpi {
namespace {

Status run_sweep(const Options& options, Session& session) {
  const Shared<Model> model = share_model(read_model_spec(options, session.observer()), session);
  SweepPlan plan;
  plan.grid = read_grid(options, *model, session, true);
  plan.exact = options.text("method") == "auto" ? is_quickly_enumerated(*model) : options.text("method") == "exact";
  if (plan.exact) {
    require_enumerable(*model);
  } else {
    plan.effort = read_effort(options, *model, options.number("precision").value_or(0), session);
  }
  const std::optional<Shard> shard = read_shard_option(options, !plan.exact);
  plan.shard = shard.value_or(Shard{});
  const TieScale scale = plan.scale(*model);
  if (options.has("dry-run")) {
    const auto numbers = static_cast<double>(plan.grid.size() * ((5 * model->size()) + 6 + scale.bins.size()));
    return report_dry_run(options, session,
                          {grid_demand(*model, plan.exact, numbers / static_cast<double>(plan.shard.count))});
  }

  GridResult result(session, *model, sweep_result, {model->names(), plan.grid, plan.exact}, shard);
  write_sweep_heading(result.heading(), scale, plan.exact ? 0 : plan.effort.precision);
  const auto store = [&](std::size_t point, const MapPoint& found) {
    result.records().put(point, sweep_record(plan.grid.coefficients(point), found));
  };
  sweep(model, plan, session.team(), session.observer(),
        {store, [&](const AttainableSet& attainable) { write_attainable(result.heading(), attainable); }});
  return result.publish_and_show(options);
}

}  // namespace

Command sweep_command() {
  OptionGroup grid = grid_options();
  grid.options.push_back(
      {"precision", Takes::positive, "P", "the Monte Carlo error wanted, in standard deviations", "0.01"});
  return {.name = "sweep",
          .summary = "map a model's distribution over a grid of coefficients, with its modes weighed",
          .example = "--size 30 --undirected --model 'edges + triangle' --grid edges=-6:1:71 --grid triangle=0:1:11",
          .options = {network_options(), model_options(), grid},
          .run = run_sweep,
          .farms_whole_fits = [](const Options& /*options*/, std::size_t /*team_chains*/) { return true; }};
}

}  // namespace ergmpi
