#include <algorithm>

#include "io/export/table.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/network_record.hpp"
#include "io/text/number_text.hpp"

namespace ergmpi {
namespace {

/// As in JSON, the last iterate of a failed fit is never called an estimate.
void write_coefficients(const Source& source, const RowSink& sink) {
  if (!source.result.has("fit")) return;
  const Fit fit = read_fit(source.result);
  const bool converged = fit.outcome == Outcome::converged;
  for (std::size_t index = 0; index < fit.names.size(); ++index) {
    const auto trusted = [&](const std::vector<double>& values) {
      return converged && !values.empty() ? values[index] : Fit::undefined;
    };
    const WaldTest test(trusted(fit.estimate), trusted(fit.std_error));
    sink(joined_fields(Field(fit.names[index]), Field(trusted(fit.estimate)), Field(trusted(fit.std_error)),
                       Field(test.z), Field(test.p), Field(trusted(fit.mc_error)), Field(trusted(fit.naive_std_error)),
                       Field(fit.offset[index] ? 1.0 : 0.0), Field(fit.observed[index]),
                       Field(converged ? Fit::undefined : fit.estimate[index])));
  }
}

bool has_parts(const Source& source) { return source.result.has("network/parts"); }

/// Those with a value for every actor.
std::vector<Group> sound_attributes(const Group& result) {
  if (!result.has("network")) return {};
  std::vector<Group> attributes = result.group("network/attributes").members();
  std::erase_if(attributes, [](const Group& attribute) { return !attribute.get<std::string>("fault").empty(); });
  return attributes;
}

void write_actors(const Source& source, const std::vector<std::string>& header, const RowSink& sink) {
  if (!source.result.has("network")) return;
  const Shape shape = read_shape(source.result);
  std::vector<std::vector<std::string>> columns(header.size(), std::vector<std::string>(shape.actors));
  const auto column = [&](const std::string& name) -> auto& {
    return columns[std::find(header.begin() + 1, header.end(), name) - header.begin()];
  };
  columns[0] = source.result.read<std::string>("network/labels", shape.actors);
  for (Actor actor = 0; actor < shape.actors && shape.bipartite(); ++actor) {
    column("mode")[actor] = actor < shape.first_mode ? "1" : "2";
  }
  if (has_parts(source)) column("part") = source.result.read<std::string>("network/parts/of_actor", shape.actors);
  for (const Group& attribute : sound_attributes(source.result)) {
    column(attribute.get<std::string>("name")) = attribute.read<std::string>("values", shape.actors);
  }
  for (Actor actor = 0; actor < shape.actors; ++actor) {
    std::string row = Field(columns[0][actor]).written();
    for (const auto& cells : std::span(columns).subspan(1)) {
      (row += ',') += (cells[actor].empty() ? Field() : Field(cells[actor])).written();
    }
    sink(row);
  }
}

ExportTable actor_table(std::span<const Source> sources) {
  std::vector<std::string> header{"actor"};
  const auto include = [&](const std::string& name) {
    if (std::find(header.begin() + 1, header.end(), name) == header.end()) header.push_back(name);
  };
  for (const Source& source : sources) {
    if (source.result.has("network") && read_shape(source.result).bipartite()) include("mode");
    if (has_parts(source)) include("part");
    for (const Group& attribute : sound_attributes(source.result)) include(attribute.get<std::string>("name"));
  }
  return {"actors", header,
          [header](const Source& source, const RowSink& sink) { write_actors(source, header, sink); }};
}

void write_simulated_networks(const Source& source, const RowSink& sink) {
  const std::size_t networks = simulated_network_count(source.result);
  if (networks == 0) return;
  const std::vector<Field> labels = read_fields(source.result, "network/labels");
  const auto parts = has_parts(source) ? read_fields(source.result, "network/parts/of_actor") : std::vector<Field>();
  std::string row;
  for (std::uint64_t network = 0; network < networks; ++network) {
    const std::string lead = Field(network + 1).written() + ",";
    const std::vector<double> values = read_simulated_values(source.result, network);
    for (std::size_t at = 0; const auto [tail, head] : read_simulated_network(source.result, network)) {
      row.assign(lead).append(labels.at(tail).written()).append(",").append(labels.at(head).written());
      if (!values.empty()) row.append(",").append(Field(values.at(at++)).written());
      sink(parts.empty() ? row : row.append(",").append(parts.at(tail).written()));
    }
  }
}

}  // namespace

std::vector<ExportTable> composed_tables(std::span<const Source> sources) {
  const auto any_has = [&](const char* group) {
    return std::ranges::any_of(sources, [&](const Source& source) { return source.result.has(group); });
  };
  std::vector<ExportTable> tables;
  if (any_has("fit")) {
    tables.push_back({"coefficients",
                      {"term", "estimate", "std_error", "z", "p", "mc_error", "naive_std_error", "offset", "observed",
                       "last_iterate"},
                      write_coefficients});
  }
  if (any_has("network")) tables.push_back(actor_table(sources));
  if (any_has("networks")) {
    tables.push_back({"networks", {"network", "from", "to"}, write_simulated_networks});
    if (any_has("networks/values")) tables.back().header.emplace_back("value");
    if (std::ranges::any_of(sources, has_parts)) tables.back().header.emplace_back("part");
  }
  return tables;
}

}  // namespace ergmpi
