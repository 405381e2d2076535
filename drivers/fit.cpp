#include "drivers/common/batch.hpp"
#include "drivers/common/dry_run.hpp"
#include "drivers/common/fit_options.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "io/result/fit_record.hpp"

namespace ergmpi {
namespace {

Status run_fit(const Options& options, Session& session) {
  refuse_contradictions(options);
  if (is_batch(options)) return run_batch(options, session);

  const Shared<Model> model = share_model(read_joint_spec(options, session.observer()), session);
  const FitPlan plan = read_fit_plan(options, *model, read_chain_options(options, session), session.observer());
  const Demand demand = fit_demand(*model, plan);
  if (options.has("dry-run")) return report_dry_run(options, session, {demand});

  ResultWriter result(session, *model);
  const Fit estimate = fit(model, plan.fit, session.team(), session.observer());
  write_fit(result.root(), estimate, !plan.fit.target_statistics.empty());
  if (const auto gof = plan.gof_after(estimate)) result.add_gof(model, *gof);
  return result.publish_and_show(options);
}

}  // namespace

Command fit_command() {
  OptionGroup models = model_options();
  models.options.front().repeats = true;
  return {.name = "fit",
          .summary = "estimate a model, with standard errors, log-likelihood and diagnostics",
          .example = "--edges ties.csv --nodes people.csv --undirected --model 'edges + gwesp(0.5, fixed=TRUE)' --gof",
          .options = {network_options(), joint_network_options(), response_options(), models, estimation_options(),
                      batch_options()},
          .run = run_fit,
          .farms_whole_fits = is_farmed_batch};
}

}  // namespace ergmpi
