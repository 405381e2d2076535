#include "drivers/common/model_options.hpp"
#include "drivers/common/prediction_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "io/result/prediction_record.hpp"

namespace ergmpi {
namespace {

Status run_predict(const Options& options, Session& session) {
  const Shared<Model> model = share_model(read_model_spec(options, session.observer()), session);
  const PredictionOptions plan = read_prediction_options(options, *model, session);

  ResultWriter result(session, *model);
  write_prediction(result.root(), plan.simulation.coefficients,
                   predict(model, plan, session.team(), session.observer()));
  return result.publish_and_show(options);
}

}  // namespace

Command predict_command() {
  const OptionGroup prediction{
      "Prediction",
      {coef_option,
       offset_coef_option,
       {"pairs", Takes::input, "FILE", "the dyads to predict, by their actors' names"},
       Option{"actor", Takes::text, "NAME", "predict every dyad of this actor"}.repeatable(),
       {"all", Takes::nothing, "", "predict every dyad; the default for up to 100,000 of them"},
       Option{"change", Takes::text, "NAME=X,...", "a tie with these change statistics; edges is 1, the rest 0"}
           .repeatable(),
       {"draws", Takes::whole, "N", "networks behind the simulated probabilities; 0 for none", "1000"},
       interval_option,
       burnin_option}};
  return {.name = "predict",
          .summary = "tie probabilities by actor name, and average marginal effects",
          .example = "--from fit.h5 --actor Medici --change 'nodecov.wealth=150'",
          .options = {network_options(), model_options(), prediction},
          .run = run_predict};
}

}  // namespace ergmpi
