#include "drivers/common/batch_plan.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

#include "drivers/common/model_options.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/frame/job_file.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/frame/words.hpp"
#include "drivers/network_options.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

struct NamedFormula {
  std::string name;
  std::string formula;
};

/// `NAME = FORMULA`, `NAME <- FORMULA`, or a formula alone.
NamedFormula split_name(std::string_view text) {
  const std::size_t sign = std::min(text.find('='), text.find("<-"));
  if (sign >= text.find_first_of("(~")) return {"", std::string(text)};
  return {std::string(trim_blanks(text.substr(0, sign))),
          std::string(trim_blanks(text.substr(sign + (text[sign] == '=' ? 1 : 2))))};
}

/// Those without a name are called 1, 2, ... by their place.
std::vector<NamedFormula> batch_formulas(const Options& options) {
  std::vector<NamedFormula> formulas;
  if (const auto path = options.text("models")) {
    for (const Statement& statement : read_statements(*path, options.text("encoding").value_or("UTF-8"))) {
      formulas.push_back(split_name(statement.text));
    }
    if (formulas.empty()) throw InputError(*path + " lists no model.");
  }
  for (const std::string& text : options.all("model")) formulas.push_back(split_name(text));
  if (formulas.empty()) formulas.push_back({"", read_formula(options)});

  std::set<std::string> names;
  for (NamedFormula& model : formulas) {
    if (model.name.empty()) model.name = std::to_string(names.size() + 1);
    if (!names.insert(model.name).second) throw InputError(fmt::format("Two models are named '{}'.", model.name));
  }
  return formulas;
}

std::vector<NamedNetwork> batch_networks(const Options& options, Observer& observer) {
  if (!options.has("each")) return {{"", read_joint_network(options, observer)}};
  if (options.has("by") || options.has("time") || options.has("layer")) {
    throw InputError("--each fits single networks apart, so it goes with none of --by, --time and --layer.");
  }
  NetworkSource source = valued_network_source(options);
  source.by = options.required("each");
  source.by_option = "--each";
  return read_networks(source, observer);
}

}  // namespace

std::size_t count_batch_models(const Options& options) { return batch_formulas(options).size(); }

BatchPlan read_batch_plan(const Options& options, Session& session) {
  const std::vector<NamedFormula> formulas = batch_formulas(options);
  const std::string constraints = read_constraints(options);
  BatchPlan batch{batch_networks(options, session.observer()), {}};
  const ChainOptions sampling = read_chain_options(options, session);
  for (std::size_t network = 0; network < batch.networks.size(); ++network) {
    const std::string& place = batch.networks[network].name;
    for (const auto& [name, formula] : formulas) {
      BatchEntry& entry = batch.entries.emplace_back();
      entry.name = name;
      if (options.has("each")) entry.name = formulas.size() == 1 ? place : fmt::format("{}:{}", place, name);
      entry.network = network;
      entry.model.formula = formula;
      try {
        const Model model({batch.networks[network].network, formula, constraints});
        entry.model = describe(model);
        Observer silent;
        entry.plan = read_fit_plan(options, model, sampling, silent);
        entry.demand = fit_demand(model, entry.plan);
      } catch (const InputError& error) {
        entry.error = error.what();
      }
    }
  }

  const auto refusal = [](const BatchEntry& entry) { return fmt::format("Fit {}: {}", entry.name, entry.error); };
  const auto is_refused = [](const BatchEntry& entry) { return !entry.error.empty(); };
  if (std::all_of(batch.entries.begin(), batch.entries.end(), is_refused)) {
    throw InputError("No fit of the batch can run. " + refusal(batch.entries.at(0)));
  }
  for (const BatchEntry& entry : batch.entries) {
    if (is_refused(entry)) session.observer().warn(refusal(entry));
  }
  return batch;
}

}  // namespace ergmpi
