#include "engine/model/degree_limits.hpp"

#include <cmath>
#include <fmt/format.h>

#include "engine/formula/evaluate.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

Constraints::DegreeBounds& bounds_on(Constraints& constraints, const Shape& shape, Side side) {
  auto& bounds = shape.directed && side == Side::in ? constraints.in_degrees : constraints.out_degrees;
  bounds.least.resize(shape.actors, 0);
  bounds.most.resize(shape.actors, shape.actors);
  return bounds;
}

std::vector<std::uint32_t> observed_degrees(const Network& network, Side side) {
  std::vector<std::uint32_t> degrees(network.shape.actors);
  for (const Dyad tie : network.ties) {
    if (!network.shape.directed || side == Side::out) ++degrees[tie.tail];
    if (!network.shape.directed || side == Side::in) ++degrees[tie.head];
  }
  return degrees;
}

std::vector<double> limits_from(const Expression& values, const Network& network, std::string_view name) {
  if (values.kind == Expression::Kind::text || values.is_operation("~")) return read_measure(values, network).values;
  const Value value = evaluate(values);
  if (value.size() != 1 && value.size() != network.shape.actors) {
    throw InputError(fmt::format("{} needs one value, or one for each of the {} actors.", name, network.shape.actors));
  }
  return value.recycled(network.shape.actors).as_numbers();
}

}  // namespace

void fix_degrees(Constraints& constraints, const Network& network, Side side, ActorRange actors) {
  auto& bounds = bounds_on(constraints, network.shape, side);
  const std::vector<std::uint32_t> degrees = observed_degrees(network, side);
  for (Actor actor = actors.begin; actor < actors.end; ++actor)
    bounds.least[actor] = bounds.most[actor] = degrees[actor];
}

void limit_degrees(Constraints& constraints, const Network& network, DegreeLimit limit, const Expression& values) {
  if (!network.shape.directed && limit.side == Side::in) {
    throw InputError(fmt::format("{} needs a directed network. Use maxout and minout.", limit.name));
  }
  auto& bounds = bounds_on(constraints, network.shape, limit.side);
  const std::vector<double> limits = limits_from(values, network, limit.name);
  const std::vector<std::uint32_t> degrees = observed_degrees(network, limit.side);
  std::vector<std::string> offenders;
  for (Actor actor = 0; actor < network.shape.actors; ++actor) {
    const double value = limits[actor];
    if (std::isnan(value)) continue;
    if (limit.upper ? degrees[actor] > value : degrees[actor] < value) {
      offenders.push_back(
          fmt::format("{} has {} ({} is {})", network.labels[actor], degrees[actor], limit.name, value));
    } else if (limit.upper) {
      bounds.most[actor] = static_cast<std::uint32_t>(std::min<double>(bounds.most[actor], value));
    } else {
      bounds.least[actor] = static_cast<std::uint32_t>(std::max<double>(bounds.least[actor], std::ceil(value)));
    }
  }
  if (offenders.empty()) return;
  throw InputError(fmt::format("The network has actors with too {} ties: {}. Correct it or widen the bound.",
                               limit.upper ? "many" : "few", list_names(offenders)));
}

}  // namespace ergmpi
