#include "io/result/model_record.hpp"

#include "engine/model/model.hpp"

namespace ergmpi {
namespace {

std::string decay_kind(const Model& model, const PlacedTerm& term) {
  if (!term.decays.empty()) return model.is_offset(term.first + term.decays[0].index) ? "fixed" : "estimated";
  // Of statnet's names, only those of geometrically weighted terms begin so: gwesp.fixed.0.5, offset(gwdeg.fixed.1).
  const std::string name = term.names.empty() ? "" : term.names[0];
  const bool geometric =
      name.starts_with("gw") || name.starts_with("offset(gw") || name.find(")~gw") != std::string::npos;
  return geometric ? "fixed" : "";
}

}  // namespace

ModelRecord describe(const Model& model) {
  ModelRecord record;
  record.formula = model.spec().formula;
  record.constraints = model.spec().constraints;
  record.names = model.names();
  record.is_decay.resize(model.size());
  for (const Decay& decay : model.decays()) record.is_decay[decay.index] = true;
  for (const PlacedTerm& term : model.terms()) {
    record.terms.push_back(term.text);
    record.decay.push_back(decay_kind(model, term));
    record.notes.insert(record.notes.end(), term.notes.begin(), term.notes.end());
  }
  return record;
}

void write_model(const Group& result, const ModelRecord& model) {
  const Group group = result.create_group("model");
  group.set("formula", model.formula);
  group.set("constraints", model.constraints);
  group.write("names", model.names);
  group.write_flags("is_decay", model.is_decay);
  group.write("terms", model.terms);
  group.write("decay", model.decay);
  group.write("notes", model.notes);
}

ModelRecord read_model(const Group& result) {
  const Group group = result.group("model");
  ModelRecord model;
  model.formula = group.get<std::string>("formula");
  model.constraints = group.get<std::string>("constraints");
  model.names = group.read<std::string>("names");
  model.is_decay = group.read_flags("is_decay", model.names.size());
  model.terms = group.read<std::string>("terms");
  model.decay = group.read<std::string>("decay", model.terms.size());
  model.notes = group.read<std::string>("notes");
  return model;
}

void write_statistics(const Group& result, const Statistics& statistics) {
  const Group group = result.create_group("statistics");
  group.write("names", statistics.names);
  group.write("values", statistics.values);
}

Statistics read_statistics(const Group& result) {
  Statistics statistics;
  statistics.names = result.read<std::string>("statistics/names");
  statistics.values = result.read<double>("statistics/values", statistics.names.size());
  return statistics;
}

}  // namespace ergmpi
