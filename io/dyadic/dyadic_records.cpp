#include "io/dyadic/dyadic_records.hpp"

#include <algorithm>

#include "engine/companions/ame/ame.hpp"
#include "engine/companions/influence/influence.hpp"
#include "engine/companions/regress/regress.hpp"
#include "io/result/chain_record.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/simulation_record.hpp"

namespace ergmpi {
namespace {

/// `std_error` and `vcov` are those that each method's own literature means by the words.
struct ErrorPrefixes {
  std::string classical;
  std::string robust;

  explicit ErrorPrefixes(std::string_view group)
      : classical(group == "regress" ? "naive_" : ""), robust(group == "regress" ? "" : "robust_") {}
};

Group create_family_group(const Group& result, const std::string& name, Family family, const std::string& diagnosis) {
  constexpr std::array scales{"log-odds", "log-mean", "response"};
  Group group = result.create_group(name);
  group.set("family", family_name(family));
  group.set("scale",
            name == "ame" && family == Family::binomial ? "probit" : scales.at(static_cast<std::size_t>(family)));
  if (!diagnosis.empty()) group.set("diagnosis", diagnosis);
  return group;
}

Family read_family(const Group& group) {
  const auto* const found = std::ranges::find(family_names, group.get<std::string>("family"));
  if (found == family_names.end()) group.refuse("the family is unknown");
  return static_cast<Family>(found - family_names.begin());
}

std::string read_diagnosis(const Group& group) {
  return group.has_attribute("diagnosis") ? group.get<std::string>("diagnosis") : "";
}

Group write_glm(const Group& result, const std::string& name, const GlmFit& fit) {
  Group group = create_family_group(result, name, fit.family, fit.diagnosis);
  group.write("names", fit.names);
  group.write("estimate", fit.estimate);
  group.write_flags("offset", fit.offset);
  const auto write_errors = [&](const std::string& prefix, const std::vector<double>& covariance) {
    group.write(prefix + "std_error", standard_errors(covariance));
    group.write<double>(prefix + "vcov", covariance, {fit.names.size(), fit.names.size()});
  };
  write_errors(ErrorPrefixes(name).classical, fit.classical_vcov);
  write_errors(ErrorPrefixes(name).robust, fit.robust_vcov);
  group.write_scalar("rows", fit.rows);
  group.write_scalar("loglik", fit.loglik);
  group.write_scalar("residual_variance", fit.residual_variance);
  return group;
}

}  // namespace

void write_periods(const Group& result, std::span<const NamedNetwork> periods) {
  if (periods.size() == 1) {
    write_network(result, periods.front().network);
    return;
  }
  const Group group = result.create_group("periods");
  for (const auto& [name, network] : periods) write_network(group.create_member(name), network);
}

std::vector<Group> period_groups(const Group& result) {
  if (result.has("periods")) return result.group("periods").members();
  std::vector<Group> own;
  own.push_back(result.group("."));
  return own;
}

void write_regression(const Group& result, const Regression& regression) {
  const Group group = write_glm(result, "regress", regression.fit);
  group.set("actors", regression.actors);
  group.write_scalar("least_eigenvalue", regression.least_eigenvalue);
}

void write_influence(const Group& result, const Influence& influence) {
  const Group group = write_glm(result, "influence", influence.fit);
  group.set("periods", influence.periods);
  group.set("starts_at_best", influence.starts_at_best);
  group.write("start_logliks", influence.start_logliks);
  if (influence.labels.empty()) return;
  const Extent square(2, influence.labels.size());
  group.write("labels", influence.labels);
  group.write<double>("among_senders", influence.among_senders, square);
  if (!influence.among_receivers.empty()) group.write<double>("among_receivers", influence.among_receivers, square);
}

void write_ame(const Group& result, const Ame& ame, Family family, std::size_t rank) {
  const Group group = create_family_group(result, "ame", family, ame.diagnosis);
  group.set("rank", rank);
  group.set("sweeps", ame.sweeps);
  group.set("burnin", ame.burnin);
  group.write("names", ame.names);
  if (ame.draws.total() > 0) write_chains(group, ame.names, ame.draws, ame.summaries, ame.interval);
  if (!ame.diagnosis.empty()) return;

  const std::size_t actors = read_shape(result).actors;
  const auto write_by_actor = [&](const char* name, const std::vector<double>& rows) {
    if (!rows.empty()) group.write<double>(name, rows, {actors, rows.size() / actors});
  };
  group.write("lower", ame.lower);
  group.write("upper", ame.upper);
  group.write("sides", ame.effects.size() > actors ? std::vector<std::string>{"sender", "receiver"}
                                                   : std::vector<std::string>{"both"});
  write_by_actor("effects", ame.effects);
  write_by_actor("fitted", ame.fitted);
  write_by_actor("multiplicative", ame.multiplicative);
  write_by_actor("u", ame.senders);
  write_by_actor("v", ame.receivers);
  if (rank > 0) group.write("scales", ame.scales);
  write_gof(group, {ame.checks});
  if (!ame.tables.empty()) write_gof(result, ame.tables);
}

GlmRecord::GlmRecord(const Group& result, const std::string& name) {
  const Group group = result.group(name);
  fit.family = read_family(group);
  fit.diagnosis = read_diagnosis(group);
  fit.names = group.read<std::string>("names");
  fit.estimate = group.read<double>("estimate", fit.names.size());
  fit.offset = group.read_flags("offset", fit.names.size());
  fit.rows = group.read_scalar<double>("rows");
  fit.loglik = group.read_scalar<double>("loglik");
  fit.residual_variance = group.read_scalar<double>("residual_variance");
  classical_errors = group.read<double>(ErrorPrefixes(name).classical + "std_error", fit.names.size());
  robust_errors = group.read<double>(ErrorPrefixes(name).robust + "std_error", fit.names.size());
}

double GlmRecord::freedom() const {
  return static_cast<double>(std::count(fit.offset.begin(), fit.offset.end(), false)) +
         (fit.family == Family::gaussian ? 1 : 0);
}

PosteriorRecord::PosteriorRecord(const Group& result)
    : family(read_family(result.group("ame"))),
      rank(result.group("ame").get<std::size_t>("rank")),
      diagnosis(read_diagnosis(result.group("ame"))),
      coefficients(read_model(result).names.size()),
      names(result.read<std::string>("ame/names")) {
  const Group group = result.group("ame");
  if (names.size() <= coefficients) group.refuse("the posterior does not match the model");
  if (group.has("chains") || diagnosis.empty()) summaries = read_chain_summary(group, names.size()).statistics;
  if (!diagnosis.empty()) return;
  if (summaries.empty()) group.refuse("the posterior has no summary");
  lower = group.read<double>("lower", names.size());
  upper = group.read<double>("upper", names.size());
}

std::string read_scale(const Group& result, const std::string& name) {
  return result.group(name).get<std::string>("scale");
}

}  // namespace ergmpi
