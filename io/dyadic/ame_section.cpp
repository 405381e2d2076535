#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

#include "io/dyadic/dyadic_records.hpp"
#include "io/dyadic/dyadic_views.hpp"
#include "io/result/chain_record.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/simulation_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

std::string meaning_of(const std::string& name, bool directed) {
  static const std::map<std::string, std::string> meanings{{"cab", "covariance of an actor's two effects"},
                                                           {"vb", "variance of the receiver effects"},
                                                           {"rho", "correlation within a pair"},
                                                           {"ve", "variance of the errors"},
                                                           {"vuv", "mean square of the multiplicative term"},
                                                           {"sd.rowmean", "differences in activity"},
                                                           {"sd.colmean", "differences in popularity"},
                                                           {"dyad.dep", "reciprocity"},
                                                           {"cycle.dep", "cycles of three"},
                                                           {"trans.dep", "transitivity"},
                                                           {"triad.dep", "transitivity"}};
  if (name == "va") return directed ? "variance of the sender effects" : "variance of the actor effects";
  const auto found = meanings.find(name);
  return found == meanings.end() ? "" : found->second;
}

Json posterior_json(const PosteriorRecord& posterior, std::size_t first, std::size_t last) {
  Json json = Json::object();
  for (std::size_t index = first; index < last && !posterior.summaries.empty(); ++index) {
    const DrawSummary& summary = posterior.summaries[index];
    Json entry = Json::object();
    if (posterior.diagnosis.empty()) {
      entry.add("mean", summary.mean).add("sd", summary.sd).add("mc_error", summary.sd / std::sqrt(summary.ess));
      entry.add("lower", posterior.lower[index]).add("upper", posterior.upper[index]);
    } else {
      entry.add("mean", {}).add("sd", {});
    }
    json.add(posterior.names[index], entry.add("ess", summary.ess).add("rhat", summary.rhat));
  }
  return json;
}

Json actor_json(const Group& result) {
  const auto labels = result.read<std::string>("network/labels");
  std::vector<Json> actors(labels.size(), Json::object());
  for (const std::string name : {"effects", "u", "v"}) {
    if (!result.group("ame").has(name)) continue;
    const auto values = result.read<double>("ame/" + name);
    const auto width = std::ssize(values) / std::max<std::ptrdiff_t>(1, std::ssize(labels));
    for (std::ptrdiff_t actor = 0; actor < std::ssize(labels) && width > 0; ++actor) {
      const std::vector row(values.begin() + (actor * width), values.begin() + ((actor + 1) * width));
      name == "effects" ? actors[actor].add("a", row.front()) : actors[actor].add(name, row);
      if (name == "effects" && width > 1) actors[actor].add("b", row.back());
    }
  }
  Json json = Json::object();
  for (std::size_t actor = 0; actor < labels.size(); ++actor) json.add(labels[actor], actors[actor]);
  return json;
}

}  // namespace

TextTable posterior_table(const Group& result) {
  const PosteriorRecord posterior(result);
  const bool directed = read_shape(result).directed;
  TextTable table({"", "Mean", "SD", "2.5%", "97.5%", "ESS", "R-hat", ""}, "lrrrrrrl");
  for (std::size_t index = 0; index < posterior.lower.size(); ++index) {
    const DrawSummary& summary = posterior.summaries[index];
    if (index == posterior.coefficients) table.add_rule();
    table.add({posterior.names[index], decimal_text(summary.mean, 4), decimal_text(summary.sd, 4),
               decimal_text(posterior.lower[index], 4), decimal_text(posterior.upper[index], 4),
               decimal_text(summary.ess, 0), decimal_text(summary.rhat, 3),
               index < posterior.coefficients ? "" : meaning_of(posterior.names[index], directed)});
  }
  return table;
}

TextTable predictive_table(const Group& result) {
  TextTable table({"", "", "Observed", "Min", "Mean", "Max", "p-value", ""}, "llrrrrrl");
  for (const GofTable& checks : read_gof(result.group("ame"))) {
    for (std::size_t bin = 0; bin < checks.bins.size(); ++bin) {
      const char* const side = checks.observed[bin] > checks.mean[bin] ? "model too low" : "model too high";
      table.add({checks.bins[bin], meaning_of(checks.bins[bin], true), decimal_text(checks.observed[bin], 4),
                 decimal_text(checks.min[bin], 4), decimal_text(checks.mean[bin], 4), decimal_text(checks.max[bin], 4),
                 decimal_text(checks.p[bin], 3), checks.p[bin] < 0.05 ? side : ""});
    }
  }
  return table;
}

std::string ame_footer(const Group& result) {
  const Group group = result.group("ame");
  std::string text = fmt::format("{} of {} sweeps, the first {} discarded.\n",
                                 counted(group.extent("chains/statistics").at(0), "chain"),
                                 group.get<std::uint64_t>("sweeps"), group.get<std::uint64_t>("burnin"));
  if (group.has("scales")) {
    text += fmt::format("{} of the mean multiplicative term: {:.4g}\n",
                        read_shape(result).directed ? "Singular values" : "Eigenvalues",
                        fmt::join(group.read<double>("scales"), ", "));
  }
  for (const std::string& note : read_model(result).notes) text += printable_line(note) + "\n";
  return text;
}

std::string ame_text(const Group& result) {
  const PosteriorRecord posterior(result);
  if (!posterior.diagnosis.empty()) {
    return fmt::format("{}\nNo trustworthy estimate. {}\n", model_heading(result), printable(posterior.diagnosis));
  }
  return fmt::format(
      "{}\n{}, on the {} scale, given the actors' effects:\n\n{}\n{}\nPosterior predictive checks:\n\n{}",
      model_heading(result),
      posterior.rank == 0 ? "Social relations model"
                          : fmt::format("Additive and multiplicative effects of rank {}", posterior.rank),
      printable_line(read_scale(result, "ame")), posterior_table(result).plain(), ame_footer(result),
      predictive_table(result).plain());
}

void add_ame_json(const Group& result, Json& json) {
  const PosteriorRecord posterior(result);
  const Group group = result.group("ame");
  json.add("family", family_name(posterior.family)).add("scale", read_scale(result, "ame"));
  json.add("rank", posterior.rank).add("converged", posterior.diagnosis.empty());
  json.add("coefficients", posterior_json(posterior, 0, posterior.coefficients));
  json.add("variance", posterior_json(posterior, posterior.coefficients, posterior.names.size()));
  json.add("sweeps", group.get<std::uint64_t>("sweeps")).add("burnin", group.get<std::uint64_t>("burnin"));
  if (!posterior.diagnosis.empty()) {
    json.add("diagnosis", posterior.diagnosis);
    return;
  }
  for (const GofTable& table : read_gof(group)) json.add(table.name, bins_json(table));
  json.add("actors", actor_json(result));
  if (group.has("scales")) json.add("scales", group.read<double>("scales"));
}

}  // namespace ergmpi
