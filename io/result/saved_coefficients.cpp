#include "io/result/saved_coefficients.hpp"

#include "io/result/chain_record.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/model_record.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {

SavedCoefficients read_saved_coefficients(const std::string& address) {
  const Group result = open_model_result(address);
  if (result.has("fit")) {
    Fit fit = read_fit(result);
    const std::string diagnosis = fit.diagnosis.empty() ? std::string(outcome_name(fit.outcome)) : fit.diagnosis;
    const std::vector<std::string> names = read_model(result).names;  // not those of a GERGM's regression
    fit.estimate.resize(names.size());
    return {names, fit.estimate, fit.taper, fit.outcome == Outcome::converged ? "" : diagnosis};
  }
  if (!result.has("simulation")) return {};
  const Group simulation = result.group("simulation");
  const std::vector<std::string> names = read_model(result).names;
  return {names, simulation.read<double>("coefficients", names.size()), read_taper(simulation, names.size()), ""};
}

}  // namespace ergmpi
