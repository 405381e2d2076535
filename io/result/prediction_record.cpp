#include "io/result/prediction_record.hpp"

#include <array>
#include <utility>

#include "io/result/network_record.hpp"

namespace ergmpi {
namespace {

constexpr std::array<std::pair<const char*, std::vector<double> MarginalEffects::*>, 3> effect_fields{
    {{"estimate", &MarginalEffects::estimate},
     {"std_error", &MarginalEffects::std_error},
     {"mc_error", &MarginalEffects::mc_error}}};
constexpr std::array<std::pair<const char*, std::vector<double> TieProbabilities::*>, 3> per_dyad_fields{
    {{"observed", &TieProbabilities::observed},
     {"conditional", &TieProbabilities::conditional},
     {"std_error", &TieProbabilities::std_error}}};
constexpr std::array<std::pair<const char*, std::vector<double> TieProbabilities::*>, 2> simulated_fields{
    {{"simulated", &TieProbabilities::simulated}, {"imputed", &TieProbabilities::imputed}}};
constexpr std::array<std::pair<const char*, double StatedProbability::*>, 5> stated_fields{
    {{"log_odds", &StatedProbability::log_odds},
     {"probability", &StatedProbability::probability},
     {"std_error", &StatedProbability::std_error},
     {"lower", &StatedProbability::lower},
     {"upper", &StatedProbability::upper}}};

template <class Value>
std::vector<Value> each_stated(const std::vector<StatedProbability>& stated, Value StatedProbability::* field) {
  std::vector<Value> values;
  values.reserve(stated.size());
  for (const StatedProbability& one : stated) values.push_back(one.*field);
  return values;
}

}  // namespace

void write_prediction(const Group& result, const std::vector<double>& coefficients, const Prediction& prediction) {
  const Group group = result.create_group("prediction");
  group.set("draws", prediction.draws);
  group.write("coefficients", coefficients);
  write_dyads(group, "dyads", prediction.ties.dyads);
  for (const auto& [name, field] : per_dyad_fields) group.write(name, prediction.ties.*field);
  for (const auto& [name, field] : simulated_fields) {
    if (!(prediction.ties.*field).empty()) group.write(name, prediction.ties.*field);
  }
  const Group effects = group.create_group("effects");
  effects.write_scalar("mean_probability", prediction.effects.mean_probability);
  for (const auto& [name, field] : effect_fields) effects.write(name, prediction.effects.*field);
  const Group stated = group.create_group("stated");
  stated.write("changes", each_stated(prediction.stated, &StatedProbability::name));
  for (const auto& [name, field] : stated_fields) stated.write(name, each_stated(prediction.stated, field));
}

Prediction read_prediction(const Group& result) {
  const Group group = result.group("prediction");
  Prediction prediction;
  prediction.draws = group.get<std::size_t>("draws");
  TieProbabilities& ties = prediction.ties;
  ties.dyads = read_dyads(group, "dyads", read_shape(result));
  for (const auto& [name, field] : per_dyad_fields) ties.*field = group.read<double>(name, ties.dyads.size());
  for (const auto& [name, field] : simulated_fields) {
    if (group.has(name)) ties.*field = group.read<double>(name, ties.dyads.size());
  }
  const Group effects = group.group("effects");
  const std::size_t size = result.extent("model/names").at(0);
  prediction.effects.mean_probability = effects.read_scalar<double>("mean_probability");
  for (const auto& [name, field] : effect_fields) prediction.effects.*field = effects.read<double>(name, size);
  const Group stated = group.group("stated");
  for (std::string& name : stated.read<std::string>("changes")) prediction.stated.push_back({std::move(name)});
  for (const auto& [name, field] : stated_fields) {
    const auto values = stated.read<double>(name, prediction.stated.size());
    for (std::size_t index = 0; index < values.size(); ++index) prediction.stated[index].*field = values[index];
  }
  return prediction;
}

}  // namespace ergmpi
