#include "engine/roles/joined_networks.hpp"

#include <algorithm>
#include <fmt/core.h>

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

}  // namespace

JoinedNetworks join_networks(const std::vector<NamedNetwork>& networks) {
  JoinedNetworks joined;
  Shape& shape = joined.whole.shape;
  for (const auto& [name, network] : networks) {
    shape = {shape.actors + network.shape.actors, network.shape.directed, shape.first_mode + network.shape.first_mode};
    if (shape.actors > max_actors) {
      throw InputError(fmt::format("The networks have more than {} actors in all, which is the limit.", max_actors));
    }
  }
  Seating seat{0, 0, shape.first_mode};
  for (const auto& [name, network] : networks) {
    seat.first_mode = network.shape.first_mode;
    seat_network(network, seat, joined.whole);
    const std::vector numbers(network.shape.actors, static_cast<std::uint32_t>(joined.names.size()));
    seat_cells(numbers, seat, shape.actors, joined.network_of);
    joined.names.push_back(name);
    seat.first_begin += network.shape.first_mode;
    seat.rest_begin += network.shape.actors - network.shape.first_mode;
  }
  return joined;
}

}  // namespace ergmpi
