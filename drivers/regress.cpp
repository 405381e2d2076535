#include "engine/companions/regress/regress.hpp"

#include "drivers/common/model_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/dyadic_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "engine/support/error.hpp"
#include "io/dyadic/dyadic_records.hpp"
#include "io/result/model_record.hpp"

namespace ergmpi {
namespace {

Status run_regress(const Options& options, Session& session) {
  const Family family = read_dyad_family(options);
  const bool wants_gof = wants_tie_tables(options, family);
  if (wants_gof && options.has("time")) throw InputError("Goodness of fit is for one network, so leave out --time.");
  const std::string& formula = options.required("model");
  PairTable::Recipe recipe{read_periods(options, valued_network_source(options), session.observer()), formula, family};
  ResultWriter result(session);
  write_periods(result.root(), recipe.periods);
  const auto table = session.team().share<PairTable>(std::move(recipe));
  const Model& model = table->periods().front();
  announce_terms(model, session.observer());
  const std::vector<double> offsets = options.numbers("offset-coef");
  check_offset_coefficients(offsets, model);
  GofOptions gof{{}, options.text("tables").value_or("")};
  if (wants_gof) check_gof_tables(model, gof.tables);

  write_model(result.root(), describe(model));
  const Regression regression = regress(table, offsets, session.team(), session.observer());
  write_regression(result.root(), regression);
  if (wants_gof && regression.fit.diagnosis.empty()) {  // the logit model is the ERGM of the same terms
    gof.simulation.sampling = read_chain_options(options, session);
    gof.simulation.coefficients = regression.fit.estimate;
    gof.simulation.draws = options.whole("gof-draws").value_or(0);
    result.add_gof(session.team().share<Model>(model.spec()), gof);
  }
  return result.publish_and_show(options);
}

}  // namespace

Command regress_command() {
  const OptionGroup regression{"Regression",
                               {covariates_option,
                                values_option,
                                family_option,
                                periods_option,
                                {"offset-coef", Takes::numbers, "A,B,...", "the coefficients of the offset() terms"},
                                {"gof", Takes::nothing, "", "add goodness of fit, for binary ties"},
                                tables_option,
                                {"gof-draws", Takes::count, "N", "networks for goodness of fit", default_gof_draws}}};
  return {.name = "regress",
          .summary = "regress dyads on covariates, with errors that allow for shared actors",
          .example = R"(--dyads pairs.csv --tie ally --undirected --model 'edges + edgecov("km") + nodecov("size")')",
          .options = {network_options(), regression},
          .run = run_regress};
}

}  // namespace ergmpi
