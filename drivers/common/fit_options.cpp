#include "drivers/common/fit_options.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>
#include <map>

#include "drivers/common/dry_run.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/common/sampling_options.hpp"
#include "engine/support/error.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/provenance.hpp"
#include "io/result/saved_coefficients.hpp"

namespace ergmpi {
namespace {

Method read_method(const Options& options) {
  for (const Method method : {Method::exact, Method::mple, Method::mcmle}) {
    if (options.text("method") == method_name(method)) return method;
  }
  return Method::automatic;
}

/// An earlier result's finite coefficients, matched by name.
std::vector<double> start_from_result(const std::string& address, const Model& model, Observer& observer) {
  const SavedCoefficients saved = read_saved_coefficients(address);
  std::map<std::string_view, double> by_name;
  for (std::size_t index = 0; index < saved.names.size(); ++index) {
    if (std::isfinite(saved.values[index])) by_name.emplace(saved.names[index], saved.values[index]);
  }
  std::vector<double> start;
  for (const std::string& name : model.names())
    start.push_back(by_name.contains(name) ? by_name[name] : Fit::undefined);
  const auto found = std::count_if(start.begin(), start.end(), [](double value) { return !std::isnan(value); });
  if (found == 0) throw InputError(fmt::format("--init: {} has none of this model's coefficients.", address));
  observer.note(fmt::format("Starting {} of the {} coefficients from {}.", found, model.size(), address));
  return start;
}

std::vector<double> read_start(const Options& options, const Model& model, Observer& observer) {
  if (!options.has("init")) return {};
  const std::string& text = options.required("init");
  std::error_code ignored;
  if (text.find(".h5") != std::string::npos || std::filesystem::exists(file_of(text), ignored)) {
    return start_from_result(text, model, observer);
  }
  std::vector<double> start = parse_numbers("init", text);
  require_one_each("init", start, model.names(), true);
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (std::isinf(start[index]) && !model.is_offset(index)) {
      throw InputError(fmt::format("--init needs a finite number or NA for {}.", model.names()[index]));
    }
  }
  return start;
}

std::vector<double> read_targets(const Options& options, const Model& model) {
  std::vector<double> targets = options.numbers("target-stats");
  if (!options.has("target-stats")) return targets;
  require_one_each("target-stats", targets, names_where_offset(model, false));
  if (std::any_of(targets.begin(), targets.end(), [](double value) { return std::isinf(value); })) {
    throw InputError("--target-stats must be finite.");
  }
  return targets;
}

}  // namespace

OptionGroup estimation_options() {
  return {"Estimation",
          {{"method", Takes::choice, "auto|exact|mple|mcmle", "auto is exact where it can be, else mcmle", "auto"},
           {"errors", Takes::choice, "godambe|naive|bootstrap", "the standard errors of an mple", "godambe"},
           {"replicates", Takes::count, "N", "of the bootstrap, which resamples networks or waves", "1000"},
           {"precision", Takes::positive, "P", "the Monte Carlo error allowed, in standard errors", "0.03"},
           {"loglik-precision", Takes::positive, "E", "the Monte Carlo error wanted on the log-likelihood"},
           {"no-loglik", Takes::nothing, "", "skip the log-likelihood, AIC and BIC"},
           offset_coef_option,
           {"target-stats", Takes::numbers, "A,B,...", "match these statistics and not the network's"},
           {"init", Takes::input_or_text, "A,B,...|FIT.h5", "where to start: numbers or NA, or an earlier result"},
           {"taper", Takes::nothing, "", "fit the tapered model, which stays near the observed statistics"},
           {"draws", Takes::count, "N", "the least size of the final sample, in total over chains"},
           interval_option,
           burnin_option,
           {"gof", Takes::nothing, "", "add goodness of fit"},
           tables_option,
           {"gof-draws", Takes::count, "N", "networks for goodness of fit", default_gof_draws},
           dry_run_option}};
}

void refuse_contradictions(const Options& options) {
  if (options.has("no-loglik") && options.has("loglik-precision")) {
    throw InputError("--no-loglik and --loglik-precision contradict each other. Give one of them.");
  }
  if (options.has("errors") && read_method(options) != Method::mple) {
    throw InputError("--errors chooses the standard errors of a pseudo-likelihood fit, so it needs --method mple.");
  }
  if (options.has("replicates") && options.text("errors") != "bootstrap") {
    throw InputError("--replicates is the size of a bootstrap, so it needs --method mple --errors bootstrap.");
  }
}

std::optional<GofOptions> FitPlan::gof_after(const Fit& result) const {
  if (!gof || result.outcome != Outcome::converged) return std::nullopt;
  GofOptions options;
  // The fit's interval suits its many draws, not the few and well-spaced ones wanted here.
  options.simulation.sampling.seed = fit.sampling.seed;
  options.simulation.sampling.chains = fit.sampling.chains;
  options.simulation.coefficients = result.estimate;
  options.simulation.taper = result.taper;
  options.simulation.draws = gof_draws;
  options.tables = tables;
  return options;
}

FitPlan read_fit_plan(const Options& options, const Model& model, const ChainOptions& sampling, Observer& observer) {
  FitPlan plan;
  FitOptions& fit = plan.fit;
  fit.sampling = sampling;
  fit.method = read_method(options);
  fit.godambe = options.text("errors") != "naive";
  if (options.text("errors") == "bootstrap") fit.replicates = options.whole("replicates").value_or(0);
  fit.precision = options.number("precision").value_or(fit.precision);
  fit.loglik = !options.has("no-loglik");
  fit.loglik_precision = options.number("loglik-precision");
  fit.draws = options.whole("draws");
  fit.taper = options.has("taper");
  fit.offset_coefficients = options.numbers("offset-coef");
  check_offset_coefficients(fit.offset_coefficients, model);
  fit.target_statistics = read_targets(options, model);
  fit.start = read_start(options, model, observer);
  check_fit_options(model, fit);

  plan.gof = options.has("gof") || options.has("tables") || options.has("gof-draws");
  plan.tables = options.text("tables").value_or("");
  plan.gof_draws = options.whole("gof-draws").value_or(0);
  if (plan.gof) check_gof_tables(model, plan.tables);
  return plan;
}

}  // namespace ergmpi
