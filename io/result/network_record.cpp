#include "io/result/network_record.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "engine/network/parts.hpp"

namespace ergmpi {
namespace {

void append_ends(std::span<const Dyad> dyads, std::vector<Actor>& ends) {
  for (const Dyad dyad : dyads) ends.insert(ends.end(), {dyad.tail, dyad.head});
}

/// The engine indexes by these without checking, so a file that another program has edited is checked here.
std::vector<Dyad> dyads_from(const Group& group, const std::vector<Actor>& ends, const Shape& shape) {
  std::vector<Dyad> dyads;
  dyads.reserve(ends.size() / 2);
  for (std::size_t at = 0; at + 1 < ends.size(); at += 2) {
    const Dyad dyad{ends[at], ends[at + 1]};
    if (std::max(dyad.tail, dyad.head) >= shape.actors || !shape.can_tie(dyad.tail, dyad.head) ||
        shape.dyad(dyad.tail, dyad.head) != dyad || (!dyads.empty() && dyads.back() >= dyad)) {
      group.refuse("a dyad is out of range or out of order");
    }
    dyads.push_back(dyad);
  }
  return dyads;
}

void write_attribute(const Group& attributes, const Attribute& attribute) {
  const Group group = attributes.create_member(attribute.name);
  group.write("values", attribute.cells);
  group.write("lines", attribute.lines);
  group.set("source", attribute.source);
  group.set("fault", attribute.fault);
}

Attribute read_attribute(const Group& group, const Shape& shape) {
  Attribute attribute;
  attribute.name = group.get<std::string>("name");
  attribute.fault = group.get<std::string>("fault");
  attribute.cells =
      attribute.fault.empty() ? group.read<std::string>("values", shape.actors) : group.read<std::string>("values");
  attribute.source = group.get<std::string>("source");
  attribute.lines = group.read<std::uint32_t>("lines");
  return attribute;
}

void write_covariate(const Group& covariates, const Covariate& covariate) {
  const Group group = covariates.create_member(covariate.name);
  write_dyads(group, "dyads", covariate.dyads);
  group.write("values", covariate.values);
  group.set("fault", covariate.fault);
}

Covariate read_covariate(const Group& group, const Shape& shape) {
  Covariate covariate;
  covariate.name = group.get<std::string>("name");
  covariate.dyads = read_dyads(group, "dyads", shape);
  covariate.values = group.read<double>("values", covariate.dyads.size());
  covariate.fault = group.get<std::string>("fault");
  return covariate;
}

constexpr std::array<std::string_view, 4> kinds_of_parts{"", "network", "wave", "layer"};

void write_parts(const Group& network, const Parts& parts) {
  const Group group = network.create_group("parts");
  group.set("kind", part_noun(parts.kind));
  group.set("column", parts.column);
  group.write("names", parts.names);
  std::vector<std::string> of_actor;
  of_actor.reserve(parts.of_actor.size());
  for (const std::uint32_t part : parts.of_actor) of_actor.push_back(parts.names[part]);
  group.write("of_actor", of_actor);
}

/// The engine relies on this too.
void check_parts(const Group& group, const Network& network) {
  const PartIndex index(network);
  const auto crosses = [&](Dyad dyad) { return index.part_of(dyad.tail) != index.part_of(dyad.head); };
  const auto has_crossing = [&](const Covariate& covariate) { return std::ranges::any_of(covariate.dyads, crosses); };
  bool sound = std::ranges::none_of(network.ties, crosses) && std::ranges::none_of(network.missing, crosses) &&
               std::ranges::none_of(network.covariates, has_crossing);
  for (std::uint32_t part = 0; part < index.count() && network.parts.layered(); ++part) {
    sound = sound && index.shape(part) == index.shape(0);
  }
  if (!sound) group.refuse("the parts do not agree with the actors and dyads");
}

}  // namespace

std::string_view part_noun(Parts::Kind kind) { return kinds_of_parts.at(static_cast<std::size_t>(kind)); }

Parts read_parts(const Group& result) {
  if (!result.has("network/parts")) return {};
  const Group group = result.group("network/parts");
  const auto kind = std::ranges::find(kinds_of_parts, group.get<std::string>("kind")) - kinds_of_parts.begin();
  if (kind == 0 || kind == std::ssize(kinds_of_parts)) group.refuse("the kind of the parts is unknown");
  Parts parts = Parts::of(static_cast<Parts::Kind>(kind), group.get<std::string>("column"));
  parts.names = group.read<std::string>("names");
  std::unordered_map<std::string_view, std::uint32_t> places;
  for (std::uint32_t part = 0; part < parts.names.size(); ++part) places.emplace(parts.names[part], part);
  for (const std::string& name : group.read<std::string>("of_actor", read_shape(result).actors)) {
    if (!places.contains(name)) group.refuse("an actor's part is unknown");
    parts.of_actor.push_back(places[name]);
  }
  return parts;
}

void write_dyads(const Group& group, const std::string& name, std::span<const Dyad> dyads) {
  std::vector<Actor> ends;
  ends.reserve(2 * dyads.size());
  append_ends(dyads, ends);
  group.write<Actor>(name, ends, {dyads.size(), 2});
}

std::vector<Dyad> read_dyads(const Group& group, const std::string& name, const Shape& shape) {
  return dyads_from(group, group.read<Actor>(name), shape);
}

void write_network(const Group& result, const Network& network) {
  const Group group = result.create_group("network");
  group.set("actors", network.shape.actors);
  group.set("directed", network.shape.directed);
  group.set("first_mode", network.shape.first_mode);
  group.write("labels", network.labels);
  write_dyads(group, "ties", network.ties);
  if (network.response.valued()) {
    group.set("response", network.response.name);
    group.set("reference", network.response.reference);
    group.write("values", network.response.values);
  }
  write_dyads(group, "missing", network.missing);
  const Group attributes = group.create_group("attributes");
  for (const Attribute& attribute : network.attributes) write_attribute(attributes, attribute);
  const Group covariates = group.create_group("covariates");
  for (const Covariate& covariate : network.covariates) write_covariate(covariates, covariate);
  if (network.parts.kind != Parts::Kind::none) write_parts(group, network.parts);
}

Shape read_shape(const Group& result) {
  const Group group = result.group("network");
  const Shape shape{group.get<Actor>("actors"), group.get<bool>("directed"), group.get<Actor>("first_mode")};
  if (shape.first_mode > shape.actors) group.refuse("the first mode has more actors than the network");
  return shape;
}

Network read_saved_network(const Group& result) {
  const Group group = result.group("network");
  Network network;
  network.shape = read_shape(result);
  network.labels = group.read<std::string>("labels", network.shape.actors);
  network.ties = read_dyads(group, "ties", network.shape);
  if (group.has("values")) {
    network.response = {group.get<std::string>("response"), group.get<std::string>("reference"),
                        group.read<double>("values", network.ties.size())};
    if (std::ranges::count(network.response.values, 0) > 0) group.refuse("a tie has the value 0");
  }
  network.missing = read_dyads(group, "missing", network.shape);
  for (const Group& member : group.group("attributes").members()) {
    network.attributes.push_back(read_attribute(member, network.shape));
  }
  for (const Group& member : group.group("covariates").members()) {
    network.covariates.push_back(read_covariate(member, network.shape));
  }
  network.parts = read_parts(result);
  if (network.parts.kind != Parts::Kind::none) check_parts(group, network);
  return network;
}

NetworkRecorder::NetworkRecorder(const Group& result)
    : group_(result.create_group("networks")), ties_(group_, "ties", {2}), offsets_(group_, "offsets") {
  offsets_.append(std::array<std::uint64_t, 1>{0});
}

void NetworkRecorder::append(std::span<const TieList> networks) {
  std::vector<Actor> ends;
  std::vector<std::uint64_t> offsets;
  std::vector<double> values;
  for (const TieList& ties : networks) {
    append_ends(ties.dyads, ends);
    values.insert(values.end(), ties.values.begin(), ties.values.end());
    offsets.push_back(ties_.rows() + (ends.size() / 2));
  }
  ties_.append(ends);
  offsets_.append(offsets);
  if (values.empty()) return;
  if (!values_) values_.emplace(group_, "values");
  values_->append(values);
}

std::size_t simulated_network_count(const Group& result) {
  return result.has("networks") ? result.extent("networks/offsets").at(0) - 1 : 0;
}

std::vector<double> read_simulated_values(const Group& result, std::size_t index) {
  if (!result.has("networks/values")) return {};
  const auto offsets = result.read_rows<std::uint64_t>("networks/offsets", index, 2);
  return result.read_rows<double>("networks/values", offsets[0], offsets[1] - offsets[0]);
}

std::vector<Dyad> read_simulated_network(const Group& result, std::size_t index) {
  const auto offsets = result.read_rows<std::uint64_t>("networks/offsets", index, 2);
  return dyads_from(result, result.read_rows<Actor>("networks/ties", offsets[0], offsets[1] - offsets[0]),
                    read_shape(result));
}

}  // namespace ergmpi
