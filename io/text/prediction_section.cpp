#include "io/text/prediction_section.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>

#include "engine/support/limits.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/prediction_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

std::string known_text(double value) { return std::isnan(value) ? "" : decimal_text(value, 5); }

TitledTable effect_table(const Group& result, const MarginalEffects& effects) {
  const ModelRecord model = read_model(result);
  const auto coefficients = result.read<double>("prediction/coefficients", model.names.size());
  TextTable table({"", "Coefficient", "Effect", "Std. Error", "MC Error", "z value", "Pr(>|z|)", ""}, "lrrrrrrl");
  for (std::size_t index = 0; index < model.names.size(); ++index) {
    const WaldTest test(effects.estimate[index], effects.std_error[index]);
    const bool tested = !std::isnan(test.z);
    table.add({model.names[index], decimal_text(coefficients[index], 5), known_text(effects.estimate[index]),
               known_text(effects.std_error[index]),
               effects.mc_error[index] > 0 ? known_text(effects.mc_error[index]) : "",
               tested ? decimal_text(test.z, 3) : "", tested ? p_value_text(test.p) : "",
               std::isinf(coefficients[index]) ? "(decides the ties that it touches)" : stars(test.p)});
  }
  table.drop_empty_columns();
  return {
      fmt::format("Average marginal effects, on a mean tie probability of {}", known_text(effects.mean_probability)),
      std::move(table)};
}

TitledTable stated_table(const std::vector<StatedProbability>& stated) {
  TextTable table({"Change statistics", "Log-odds", "Probability", "Std. Error", "2.5%", "97.5%"});
  for (const auto& [name, log_odds, probability, std_error, lower, upper] : stated) {
    table.add({name, known_text(log_odds), known_text(probability), known_text(std_error), known_text(lower),
               known_text(upper)});
  }
  table.drop_empty_columns();
  return {"Ties with stated change statistics", std::move(table)};
}

TitledTable dyad_table(const Group& result, const Prediction& prediction) {
  constexpr std::size_t most_in_full = 200;
  constexpr std::size_t likeliest = 20;
  const TieProbabilities& ties = prediction.ties;
  std::vector<std::size_t> shown(ties.dyads.size());
  std::iota(shown.begin(), shown.end(), 0);
  std::string title = "Tie probabilities";
  if (shown.size() > most_in_full) {
    const auto& rank = std::isnan(ties.conditional[0]) && !ties.simulated.empty() ? ties.simulated : ties.conditional;
    std::ranges::partial_sort(shown, shown.begin() + likeliest, {},
                              [&](std::size_t place) { return std::pair(-std::fmax(rank[place], 0), place); });
    title = fmt::format("The likeliest {} of {} dyads (--json or ergmpi export gives all)", likeliest, shown.size());
    shown.resize(likeliest);
  }
  const auto labels = result.read<std::string>("network/labels", read_shape(result).actors);
  TextTable table({"From", "To", "Observed", "Conditional", "Std. Error", "Simulated", "Imputed"}, "ll");
  for (const std::size_t place : shown) {
    const auto cell = [&](const std::vector<double>& values) {
      return values.empty() ? "" : known_text(values[place]);
    };
    table.add({labels[ties.dyads[place].tail], labels[ties.dyads[place].head], count_text(ties.observed[place]),
               cell(ties.conditional), cell(ties.std_error), cell(ties.simulated), cell(ties.imputed)});
  }
  table.drop_empty_columns();
  return {title, std::move(table)};
}

}  // namespace

std::vector<TitledTable> prediction_tables(const Group& result, const Prediction& prediction) {
  std::vector<TitledTable> tables;
  if (!std::isnan(prediction.effects.mean_probability)) tables.push_back(effect_table(result, prediction.effects));
  if (!prediction.stated.empty()) tables.push_back(stated_table(prediction.stated));
  if (!prediction.ties.dyads.empty()) tables.push_back(dyad_table(result, prediction));
  return tables;
}

std::string prediction_text(const Group& result) {
  const Prediction prediction = read_prediction(result);
  std::string text = model_heading(result);
  for (const auto& [title, table] : prediction_tables(result, prediction)) {
    text += fmt::format("\n{}:\n\n{}", title, table.plain());
  }
  if (prediction.ties.dyads.empty()) return text;
  text += "---\nConditional: given the rest of the observed network.\n";
  if (prediction.draws > 0) {
    text += fmt::format("Simulated: the share of {} networks from the model that have the tie.\n", prediction.draws);
  } else if (!prediction.ties.simulated.empty()) {
    text += "Simulated: the same, exactly, since the dyads are independent.\n";
  }
  return prediction.ties.imputed.empty() ? text : text + "Imputed: the same, given all the observed dyads.\n";
}

void add_prediction_json(const Group& result, Json& json) {
  const auto [ties, draws, effects, stated] = read_prediction(result);
  require_memory(600 * static_cast<double>(ties.dyads.size()), "JSON for so many dyads (ergmpi export needs little)");
  const std::vector<std::string> names = read_model(result).names;
  Json by_name = Json::object();
  for (std::size_t index = 0; index < names.size(); ++index) {
    const WaldTest test(effects.estimate[index], effects.std_error[index]);
    Json effect = Json::object().add("estimate", effects.estimate[index]).add("std_error", effects.std_error[index]);
    by_name.add(names[index], effect.add("mc_error", effects.mc_error[index]).add("z", test.z).add("p", test.p));
  }
  Json changes = Json::array();
  for (const auto& [name, log_odds, probability, std_error, lower, upper] : stated) {
    Json change = Json::object().add("change", name).add("log_odds", log_odds).add("probability", probability);
    changes.push(change.add("std_error", std_error).add("lower", lower).add("upper", upper));
  }
  const auto labels = result.read<std::string>("network/labels", read_shape(result).actors);
  Json dyads = Json::array();
  for (std::size_t place = 0; place < ties.dyads.size(); ++place) {
    Json dyad = Json::object().add("from", labels[ties.dyads[place].tail]).add("to", labels[ties.dyads[place].head]);
    dyad.add("observed", ties.observed[place]).add("conditional", ties.conditional[place]);
    dyad.add("std_error", ties.std_error[place]);
    if (!ties.simulated.empty()) dyad.add("simulated", ties.simulated[place]);
    if (!ties.imputed.empty()) dyad.add("imputed", ties.imputed[place]);
    dyads.push(dyad);
  }
  json.add("marginal_effects", by_name).add("mean_probability", effects.mean_probability);
  json.add("stated", changes).add("dyads", dyads).add("draws", draws);
}

}  // namespace ergmpi
