#include "drivers/common/dry_run.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"

namespace ergmpi {
namespace {

Status run_gof(const Options& options, Session& session) {
  const Shared<Model> model = share_model(read_joint_spec(options, session.observer()), session);
  const GofOptions plan{read_simulation_options(options, *model, session), options.text("tables").value_or("")};
  check_gof_tables(*model, plan.tables);
  const Demand demand = gof_demand(*model, plan.simulation);
  if (options.has("dry-run")) return report_dry_run(options, session, {demand});

  ResultWriter result(session, *model);
  result.add_gof(model, plan);
  return result.publish_and_show(options);
}

}  // namespace

Command gof_command() {
  const OptionGroup comparison{"Goodness of fit",
                               {coef_option,
                                offset_coef_option,
                                tables_option,
                                {"draws", Takes::count, "N", "networks, in total over chains", default_gof_draws},
                                interval_option,
                                burnin_option,
                                dry_run_option}};
  return {.name = "gof",
          .summary = "compare the observed network with networks simulated from a model",
          .example = "--from fit.h5 --tables degree,espartners,triadcensus",
          .options = {network_options(), joint_network_options(), response_options(), model_options(), comparison},
          .run = run_gof};
}

}  // namespace ergmpi
