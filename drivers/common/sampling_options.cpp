#include "drivers/common/sampling_options.hpp"

#include <fmt/format.h>

#include "drivers/common/model_options.hpp"
#include "drivers/frame/session.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "io/result/saved_coefficients.hpp"

namespace ergmpi {
namespace {

/// --coef lists every coefficient, or leaves the offsets to --offset-coef. Those that are preset may be left out.
std::vector<double> given_coefficients(const Options& options, const Model& model) {
  const std::vector<double> given = options.numbers("coef");
  std::vector<std::size_t> places;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < model.size(); ++index) {
    const bool apart = model.needs_offset(index) ? options.has("offset-coef") : model.is_offset(index);
    if (apart && given.size() != model.size()) continue;
    places.push_back(index);
    names.push_back(model.names()[index]);
  }
  require_one_each("coef", given, names);
  std::vector<double> coefficients = model.initial_coefficients();
  for (std::size_t k = 0; k < places.size(); ++k) coefficients[places[k]] = given[k];
  return coefficients;
}

void place_offsets(const std::vector<double>& offsets, const Model& model, std::vector<double>& coefficients) {
  check_offset_coefficients(offsets, model);
  for (std::size_t index = 0, next = 0; index < model.size(); ++index) {
    if (model.needs_offset(index)) coefficients[index] = offsets[next++];
  }
}

void take_from_result(const Options& options, const Model& model, Observer& observer, SimulationOptions& simulation) {
  const std::string& address = options.required("from");
  const SavedCoefficients saved = read_saved_coefficients(address);
  const bool same_names = saved.names == model.names();
  if (same_names) simulation.taper = saved.taper;
  if (simulation.taper.active()) observer.note("The fit was tapered, so the networks come from the tapered model.");
  if (options.has("coef")) return;

  if (saved.names.empty()) throw InputError(fmt::format("{} holds no coefficients, so --coef is needed.", address));
  if (!saved.diagnosis.empty()) {
    throw InputError(
        fmt::format("The fit in {} has no trustworthy estimate, so --coef is needed. {}", address, saved.diagnosis));
  }
  if (!same_names) {
    throw InputError(fmt::format("The coefficients in {} are for {}, but the model has {}, so --coef is needed.",
                                 address, list_names(saved.names, 20), list_names(model.names(), 20)));
  }
  simulation.coefficients = saved.values;
}

}  // namespace

ChainOptions read_chain_options(const Options& options, Session& session) {
  return {session.seed(), session.chains(), options.whole("interval"), options.whole("burnin")};
}

SimulationOptions read_simulation_options(const Options& options, const Model& model, Session& session) {
  SimulationOptions simulation;
  if (options.has("from")) take_from_result(options, model, session.observer(), simulation);
  if (options.has("coef") || !options.has("from")) simulation.coefficients = given_coefficients(options, model);
  if (options.has("offset-coef")) place_offsets(options.numbers("offset-coef"), model, simulation.coefficients);
  simulation.draws = options.whole("draws").value_or(simulation.draws);
  simulation.sampling = read_chain_options(options, session);
  return simulation;
}

}  // namespace ergmpi
