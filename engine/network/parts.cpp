#include "engine/network/parts.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <iterator>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

/// Where one network's actors are in the whole, which lists the first mode of every network before any second mode.
struct Seating {
  Actor first_mode;
  Actor first_begin;
  Actor rest_begin;

  Actor operator()(Actor actor) const {
    return actor < first_mode ? first_begin + actor : rest_begin + (actor - first_mode);
  }
  Dyad operator()(Dyad dyad) const { return {(*this)(dyad.tail), (*this)(dyad.head)}; }
};

template <class Cell>
void seat_cells(const std::vector<Cell>& cells, Seating seat, Actor actors, std::vector<Cell>& whole) {
  if (!cells.empty()) whole.resize(actors);
  for (Actor actor = 0; actor < cells.size(); ++actor) whole[seat(actor)] = cells[actor];
}

/// Tails rise from one network to the next, so sorted lists stay sorted.
void seat_dyads(const std::vector<Dyad>& dyads, Seating seat, std::vector<Dyad>& whole) {
  std::ranges::transform(dyads, std::back_inserter(whole), seat);
}

/// The whole's attribute or covariate of the same name. A fault in any network is a fault of the whole.
template <class Column>
Column& counterpart(const Column& part, std::vector<Column>& whole) {
  const auto found = std::ranges::find(whole, part.name, &Column::name);
  Column& column = found != whole.end() ? *found : whole.emplace_back();
  column.name = part.name;
  if (column.fault.empty()) column.fault = part.fault;
  return column;
}

void seat_network(const Network& part, Seating seat, Network& whole) {
  const Actor actors = whole.shape.actors;
  seat_cells(part.labels, seat, actors, whole.labels);
  seat_dyads(part.ties, seat, whole.ties);
  seat_dyads(part.missing, seat, whole.missing);
  for (const Attribute& attribute : part.attributes) {
    Attribute& column = counterpart(attribute, whole.attributes);
    column.source = attribute.source;
    seat_cells(attribute.cells, seat, actors, column.cells);
    seat_cells(attribute.lines, seat, actors, column.lines);
  }
  for (const Covariate& covariate : part.covariates) {
    Covariate& column = counterpart(covariate, whole.covariates);
    seat_dyads(covariate.dyads, seat, column.dyads);
    column.values.insert(column.values.end(), covariate.values.begin(), covariate.values.end());
  }
}

template <class Cell>
std::vector<Cell> cells_of_part(const std::vector<Cell>& whole, const PartIndex& index, std::uint32_t part) {
  std::vector<Cell> cells(whole.size() == index.actors() ? index.shape(part).actors : 0);
  for (Actor actor = 0; actor < cells.size(); ++actor) cells[actor] = whole[index.whole(part, actor)];
  return cells;
}

}  // namespace

Network join_networks(const std::vector<NamedNetwork>& networks, Parts::Kind kind, const std::string& column) {
  Network whole;
  whole.parts = Parts::of(kind, column);
  Shape& shape = whole.shape;
  for (const auto& [name, network] : networks) {
    shape = {shape.actors + network.shape.actors, network.shape.directed, shape.first_mode + network.shape.first_mode};
    if (shape.actors > max_actors) {
      throw InputError(fmt::format("The networks have more than {} actors in all, which is the limit.", max_actors));
    }
  }
  Seating seat{0, 0, shape.first_mode};
  for (const auto& [name, network] : networks) {
    seat.first_mode = network.shape.first_mode;
    seat_network(network, seat, whole);
    const std::vector numbers(network.shape.actors, static_cast<std::uint32_t>(whole.parts.names.size()));
    seat_cells(numbers, seat, shape.actors, whole.parts.of_actor);
    whole.parts.names.push_back(name);
    seat.first_begin += network.shape.first_mode;
    seat.rest_begin += network.shape.actors - network.shape.first_mode;
  }
  return whole;
}

std::vector<Network> split_network(const Network& whole) {
  if (whole.parts.names.empty()) return {};
  const PartIndex index(whole);
  std::vector<std::vector<Dyad>> ties = index.split(whole.ties);
  std::vector<std::vector<Dyad>> missing = index.split(whole.missing);
  std::vector<Network> networks(index.count());
  for (std::uint32_t part = 0; part < index.count(); ++part) {
    Network& network = networks[part];
    network.shape = index.shape(part);
    network.labels = cells_of_part(whole.labels, index, part);
    network.ties = std::move(ties[part]);
    network.missing = std::move(missing[part]);
    network.place = part;
    for (const Attribute& column : whole.attributes) {
      network.attributes.push_back({column.name, cells_of_part(column.cells, index, part), column.source,
                                    cells_of_part(column.lines, index, part), column.fault});
    }
  }
  for (const Covariate& covariate : whole.covariates) {
    for (Network& network : networks) network.covariates.push_back({covariate.name, {}, {}, covariate.fault});
    for (std::size_t k = 0; k < covariate.dyads.size(); ++k) {
      Covariate& own = networks[index.part_of(covariate.dyads[k].tail)].covariates.back();
      own.dyads.push_back(index.local(covariate.dyads[k]));
      own.values.push_back(covariate.values[k]);
    }
  }
  return networks;
}

PartIndex::PartIndex(const Network& whole)
    : shapes_(whole.parts.names.size(), {0, whole.shape.directed}), members_(whole.parts.of_actor.size()), begin_(1) {
  for (const std::uint32_t part : whole.parts.of_actor) {
    shapes_[part].first_mode += seats_.size() < whole.shape.first_mode ? 1 : 0;
    seats_.push_back({part, shapes_[part].actors++});
  }
  for (const Shape& part : shapes_) begin_.push_back(begin_.back() + part.actors);
  for (Actor actor = 0; actor < actors(); ++actor) members_[begin_[part_of(actor)] + local(actor)] = actor;
}

std::vector<std::vector<Dyad>> PartIndex::split(std::span<const Dyad> dyads) const {
  std::vector<std::vector<Dyad>> by_part(count());
  for (const Dyad dyad : dyads) by_part[part_of(dyad.tail)].push_back(local(dyad));
  return by_part;
}

std::vector<Dyad> PartIndex::join(std::span<const std::vector<Dyad>> by_part) const {
  std::vector<Dyad> dyads;
  for (std::uint32_t part = 0; part < count(); ++part) {
    for (const Dyad dyad : by_part[part]) dyads.push_back(whole(part, dyad));
  }
  return dyads;
}

double dyads_within_parts(const Network& network) {
  if (network.parts.kind == Parts::Kind::none) return static_cast<double>(network.shape.dyad_count());
  const PartIndex index(network);
  double dyads = 0;
  for (std::uint32_t part = 0; part < index.count(); ++part)
    dyads += static_cast<double>(index.shape(part).dyad_count());
  return dyads;
}

}  // namespace ergmpi
