#include "drivers/common/dry_run.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "io/result/simulation_record.hpp"

namespace ergmpi {
namespace {

/// The model with more terms, whose coefficients of zero leave its distribution as it was.
Shared<Model> with_monitors(const Model& model, const std::string& terms, SimulationOptions& simulation,
                            Session& session) {
  ModelSpec spec = model.spec();
  const std::size_t first = terms.find_first_not_of("~ ");
  const bool may_end_in_comment = spec.formula.find('#') != std::string::npos;
  spec.formula += (may_end_in_comment ? "\n + " : " + ") + terms.substr(std::min(first, terms.size()));
  Shared<Model> monitored = share_model(std::move(spec), session);

  std::vector<double> coefficients = monitored->initial_coefficients();
  std::copy(simulation.coefficients.begin(), simulation.coefficients.end(), coefficients.begin());
  simulation.coefficients = std::move(coefficients);
  if (simulation.taper.active()) {
    simulation.taper.centre.resize(monitored->size());
    simulation.taper.strength.resize(monitored->size());
  }
  return monitored;
}

/// What sets the draws in context. The first `modelled` statistics are the model's own.
void write_context(const Group& simulation, const Model& model, const SimulationOptions& plan, std::size_t modelled) {
  if (!model.ties().empty()) simulation.write("observed", model.statistics(model.observed(), plan.coefficients));
  std::vector<bool> monitored(modelled, false);
  monitored.resize(model.size(), true);
  simulation.write_flags("monitored", monitored);
}

Status run_simulate(const Options& options, Session& session) {
  Shared<Model> model = share_model(read_joint_spec(options, session.observer()), session);
  SimulationOptions plan = read_simulation_options(options, *model, session);
  const std::size_t modelled = model->size();
  if (options.has("monitor")) model = with_monitors(*model, options.required("monitor"), plan, session);
  const bool keep = options.has("keep-networks");
  if (options.has("dry-run")) return report_dry_run(options, session, {simulation_demand(*model, plan, keep)});

  ResultWriter result(session, *model);
  const Simulation simulation =
      simulate(model, plan, session.team(), session.observer(), keep ? result.network_sink() : NetworkSink{});
  write_simulation(result.root(), model->names(), plan, simulation);
  write_context(result.root().group("simulation"), *model, plan, modelled);
  return result.publish_and_show(options);
}

}  // namespace

Command simulate_command() {
  const OptionGroup simulation{"Simulation",
                               {coef_option,
                                offset_coef_option,
                                {"monitor", Takes::text, "TERMS", "also record these terms' statistics"},
                                {"draws", Takes::count, "N", "networks, in total over chains", "1000"},
                                interval_option,
                                burnin_option,
                                {"keep-networks", Takes::nothing, "", "store the networks, not only their statistics"},
                                dry_run_option}};
  return {.name = "simulate",
          .summary = "draw networks from a fit, or from a model at given coefficients",
          .example = "--from fit.h5 --monitor 'triangle + degree(0:3)' --keep-networks",
          .options = {network_options(), joint_network_options(), response_options(), model_options(), simulation},
          .run = run_simulate};
}

}  // namespace ergmpi
