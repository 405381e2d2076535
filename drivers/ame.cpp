#include "drivers/common/model_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/dyadic_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "engine/companions/ame/ame_data.hpp"
#include "engine/support/error.hpp"
#include "io/dyadic/dyadic_records.hpp"
#include "io/result/model_record.hpp"

namespace ergmpi {
namespace {

Status run_ame(const Options& options, Session& session) {
  const Family family = read_dyad_family(options);
  AmeOptions plan;
  plan.chains = session.chains();
  plan.precision = options.number("precision").value_or(plan.precision);
  plan.most_sweeps = options.whole("max-sweeps").value_or(plan.most_sweeps);
  if (plan.most_sweeps < 100) throw InputError("--max-sweeps must be at least 100.");
  plan.checks = options.whole("gof-draws").value_or(plan.checks);
  if (wants_tie_tables(options, family)) plan.tables = options.text("tables").value_or("");
  const std::size_t rank = options.whole("rank").value_or(0);
  const std::string& formula = options.required("model");
  std::vector<NamedNetwork> periods = read_periods(options, valued_network_source(options), session.observer());
  ResultWriter result(session);
  write_periods(result.root(), periods);
  const auto data = session.team().share<AmeData>(AmeSpec{std::move(periods.front()), formula, family, rank});
  announce_terms(data->model, session.observer());
  plan.seed = session.seed();

  write_model(result.root(), describe(data->model));
  const NetworkSink sink = plan.tables ? result.network_sink() : NetworkSink();
  write_ame(result.root(), sample_ame(data, plan, session.team(), session.observer(), sink), family, rank);
  return result.publish_and_show(options);
}

}  // namespace

Command ame_command() {
  const OptionGroup effects{
      "Additive and multiplicative effects",
      {covariates_option,
       {"rank", Takes::whole, "N", "dimensions of the multiplicative term; 0 is the social relations model", "0"},
       values_option,
       {"family", Takes::choice, "binomial|gaussian", "the law of a dyad's value; needed with --response"},
       {"precision", Takes::positive, "P", "stop when each Monte Carlo error is at most P posterior SDs", "0.03"},
       {"max-sweeps", Takes::count, "N", "give up when each chain is this long", "500000"},
       {"gof", Takes::nothing, "", "add the ERGM's goodness-of-fit tables, for binary ties"},
       tables_option,
       {"gof-draws", Takes::count, "N", "networks for the predictive checks and the tables", default_gof_draws}}};
  return {.name = "ame",
          .summary = "regress dyads on covariates, with additive and multiplicative effects of actors",
          .example = "--edges ties.csv --nodes people.csv --directed --model 'edges + nodematch(\"office\")' --rank 2",
          .options = {network_options(), effects},
          .run = run_ame};
}

}  // namespace ergmpi
