#include "drivers/common/model_options.hpp"

#include <cmath>
#include <fmt/format.h>

#include "drivers/common/joined_networks.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {

namespace {

/// A saved network keeps its values, but they may be given another reference.
void restate_response(const Options& options, Response& saved) {
  if (!saved.valued() || options.text("response").value_or(saved.name) != saved.name) {
    throw InputError("--from brings its own network, so leave out --response, or give all of another network.");
  }
  saved.reference = valued_network_source(options).reference;
}

}  // namespace

OptionGroup model_options() {
  return {"Model",
          {{"model", Takes::text, "FORMULA", "as in statnet: 'edges + nodematch(\"sex\") + gwesp(0.5, fixed=TRUE)'"},
           {"constraints", Takes::text, "FORMULA", "as in statnet: '~bd(maxout=5)'"},
           {"from", Takes::input, "FIT.h5", "take the network and the model from a result; FILE:NAME for a batch"}}};
}

Network read_model_network(const Options& options, Observer& observer) {
  Network network = read_joint_network(options, observer);
  if (network.response.valued()) {
    throw InputError(
        fmt::format("This command is for binary ties, and those of {} are valued.", options.required("from")));
  }
  if (network.parts.kind == Parts::Kind::none) return network;
  throw InputError(fmt::format("This command takes one network, and {} has one for each {}.", options.required("from"),
                               network.parts.column));
}

Network read_joint_network(const Options& options, Observer& observer) {
  if (!options.has("from") || names_ties(options)) return read_joined_networks(options, observer);
  if (const std::optional<std::string> stray = first_network_option(options)) {
    throw InputError(
        fmt::format("--from brings its own network, so leave out --{}, or give all of another network.", *stray));
  }
  const std::string& address = options.required("from");
  Network network = read_saved_network(open_model_result(address));
  if (options.has("response") || options.has("reference")) restate_response(options, network.response);
  observer.note(fmt::format("Read {} actors and {} ties from {}.", network.shape.actors, network.ties.size(), address));
  return network;
}

std::string read_formula(const Options& options) {
  if (options.has("model") || !options.has("from")) return options.required("model");
  return read_model(open_model_result(options.required("from"))).formula;
}

std::string read_constraints(const Options& options) {
  if (options.has("constraints") || !options.has("from")) return options.text("constraints").value_or("");
  return read_model(open_model_result(options.required("from"))).constraints;
}

ModelSpec read_model_spec(const Options& options, Observer& observer) {
  ModelSpec spec;
  spec.formula = read_formula(options);
  spec.constraints = read_constraints(options);
  spec.network = read_model_network(options, observer);
  return spec;
}

ModelSpec read_joint_spec(const Options& options, Observer& observer) {
  ModelSpec spec{{}, read_formula(options), read_constraints(options)};
  spec.network = read_joint_network(options, observer);
  return spec;
}

void announce_terms(const Model& model, Observer& observer) {
  for (const PlacedTerm& term : model.terms()) {
    for (const std::string& note : term.notes) observer.note(note);
    for (const std::string& warning : term.warnings) observer.warn(warning);
  }
}

Shared<Model> share_model(ModelSpec spec, Session& session) {
  Shared<Model> model = session.team().share<Model>(std::move(spec));
  announce_terms(*model, session.observer());
  return model;
}

std::vector<std::string> names_where_offset(const Model& model, bool offset) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (offset ? model.needs_offset(index) : !model.is_offset(index)) names.push_back(model.names()[index]);
  }
  return names;
}

void require_one_each(std::string_view option, const std::vector<double>& values, const std::vector<std::string>& names,
                      bool allow_na) {
  if (values.size() != names.size()) {
    throw InputError(fmt::format("--{} needs {} number{}, for {}, and has {}.", option, names.size(),
                                 names.size() == 1 ? "" : "s", list_names(names, 20), values.size()));
  }
  for (std::size_t index = 0; index < names.size() && !allow_na; ++index) {
    if (std::isnan(values[index])) throw InputError(fmt::format("--{} needs a number for {}.", option, names[index]));
  }
}

void check_offset_coefficients(const std::vector<double>& values, const Model& model) {
  const std::vector<std::string> offsets = names_where_offset(model, true);
  if (offsets.empty() && !values.empty())
    throw InputError("--offset-coef was given, but the model has no offset() term.");
  require_one_each("offset-coef", values, offsets);
}

}  // namespace ergmpi
