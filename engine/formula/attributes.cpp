#include "engine/formula/attributes.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

#include "engine/formula/arguments.hpp"
#include "engine/formula/columns.hpp"
#include "engine/formula/evaluate.hpp"
#include "engine/formula/functions.hpp"
#include "engine/formula/levels.hpp"
#include "engine/formula/pool.hpp"
#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

struct NamedColumn {
  std::string name;
  Value value;  ///< one element for each actor
};

std::vector<std::size_t> places_from(std::size_t first, std::size_t count) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), first);
  return places;
}

/// Takes a value for every actor, for the actors that are read, or for all at once.
Value for_every_actor(Value value, const std::string& name, ActorRange read, Actor actors) {
  if (value.size() == actors) return value;
  if (value.size() != 1 && (value.size() != read.size() || value.size() == 0)) {
    throw InputError(fmt::format("'{}' has {} values for {} actors.", name, value.size(), read.size()));
  }
  std::vector<std::size_t> places(actors);
  for (Actor actor = read.begin; actor < read.end; ++actor) places[actor] = (actor - read.begin) % value.size();
  return value.pick(places);
}

std::vector<NamedColumn> computed_columns(const Expression& expression, ColumnReader& reader, Actor actors) {
  const Value value = reader.compute(expression);
  const std::string name = value.name.empty() ? deparse_tightly(expression) : value.name;
  if (value.columns == 0) return {{name, for_every_actor(value, name, reader.actors(), actors)}};
  const std::vector<std::string>& names = value.column_names;
  const bool all_named = names.size() == value.columns && std::count(names.begin(), names.end(), "") == 0;
  const std::size_t rows = value.size() / value.columns;
  std::vector<NamedColumn> columns;
  columns.reserve(value.columns);
  for (std::size_t k = 0; k < value.columns; ++k) {
    columns.push_back({all_named ? names[k] : fmt::format("{}.{}", name, k + 1),
                       for_every_actor(value.pick(places_from(k * rows, rows)), name, reader.actors(), actors)});
  }
  return columns;
}

std::vector<NamedColumn> attribute_columns(const Expression& attribute, ColumnReader& reader, Actor actors) {
  const Expression& body = right_side(attribute);
  const bool quoted = body.kind == Expression::Kind::text ||
                      (body.is_call("c") && !body.operands.empty() && body.operands[0].kind == Expression::Kind::text);
  const bool pasted = !attribute.is_operation("~") && (body.is_call("paste") || body.is_call("paste0"));
  if (!quoted && !pasted) {
    std::vector<NamedColumn> columns = computed_columns(body, reader, actors);
    const bool renamed = attribute.is_operation("~") && attribute.operands[0].kind == Expression::Kind::text;
    if (renamed && columns.size() == 1) columns[0].name = attribute.operands[0].name;  // "Form" ~ Grade
    return columns;
  }
  std::vector<NamedColumn> columns;
  for (const Value::Text& name : evaluate(body).texts)
    columns.push_back({name.value_or(""), reader.column(name.value_or(""))});
  if (columns.empty()) throw InputError("No attribute is named.");
  return columns;
}

Factor factor_from(const NamedColumn& column, ActorRange read, Actor actors) {
  const Value value = column.value.pick(places_from(read.begin, read.size()));
  Factor factor{column.name, levels_of(value), std::vector<std::uint32_t>(actors, Factor::none)};
  const std::vector<double> numbers = level_numbers(value, factor.levels);
  for (Actor k = 0; k < read.size(); ++k) factor.codes[read.begin + k] = static_cast<std::uint32_t>(numbers[k]) - 1;
  const std::vector<std::size_t> sizes = factor.sizes();
  std::vector<std::size_t> used = places_from(0, sizes.size());
  std::erase_if(used, [&](std::size_t level) { return sizes[level] == 0; });
  return factor.keeping(used);
}

Factor collapse_smallest(const Expression& call, const Network& network, Mode mode) {
  using enum Parameter::Type;
  const Arguments arguments(call,
                            std::vector<Parameter>{{"object", attribute, ""}, {"n", number, ""}, {"into", levels, ""}});
  Factor factor = read_factor(arguments.expression("object"), network, mode);
  const Value into = evaluate(arguments.expression("into")).recycled(1);
  if (into.is_missing(0)) throw InputError("'into' must not be NA.");
  for (const std::size_t level : extreme_levels(factor.sizes(), arguments.number("n"), false)) {
    factor.levels[level] = into.text(0).value_or("");
  }
  Value renamed = Value::of_texts({});
  for (const std::uint32_t code : factor.codes)
    renamed.texts.push_back(code == Factor::none ? Value::Text{} : factor.levels[code]);
  if (into.type == Value::Type::number) {
    if (Value numbers = levels_as_value(factor.levels); numbers.type == Value::Type::number) {
      renamed = Value::of({});
      for (const std::uint32_t code : factor.codes)
        renamed.numbers.push_back(code == Factor::none ? Value::na : numbers.numbers[code]);
    }
  }
  return factor_from({factor.name, renamed}, actors_of(network.shape, mode), network.shape.actors);
}

Factor own_factor(const Expression& attribute, const Network& network, Mode mode) {
  if (right_side(attribute).is_call("COLLAPSE_SMALLEST"))
    return collapse_smallest(right_side(attribute), network, mode);
  ColumnReader reader(network, mode);
  std::vector<NamedColumn> columns = attribute_columns(attribute, reader, network.shape.actors);
  for (NamedColumn& column : columns) {
    // statnet knows the levels of an R factor by their numbers alone, but those could differ within a pool.
    if (!column.value.levels.empty() && network.pool == nullptr)
      column.value = Value::of(level_numbers(column.value, column.value.levels));
    reader.require_complete(column.value, column.name);
  }
  NamedColumn joined = std::move(columns[0]);
  for (std::size_t k = 1; k < columns.size(); ++k) {
    joined = {joined.name + "." + columns[k].name, paste({joined.value, columns[k].value}, ".")};
  }
  return factor_from(joined, reader.actors(), network.shape.actors);
}

/// Those of any of the networks. One that has them all gives their order.
std::vector<std::string> pooled_levels(const Expression& attribute, const Pool& pool, Mode mode) {
  std::vector<std::string> all;
  std::vector<std::string> most;
  for (const std::uint32_t part : pool.modelled()) {
    try {
      std::vector<std::string> own = own_factor(attribute, pool.networks()[part], mode).levels;
      all.insert(all.end(), own.begin(), own.end());
      if (own.size() > most.size()) most = std::move(own);
    } catch (const InputError&) {
      continue;  // it is thrown again in that network's turn, unless the term leaves the network out
    }
  }
  all = sorted_levels(std::move(all));
  return most.size() == all.size() ? most : all;
}

}  // namespace

ActorRange actors_of(const Shape& shape, Mode mode) {
  if (mode == Mode::both || !shape.bipartite()) return {0, shape.actors};
  return mode == Mode::first ? ActorRange{0, shape.first_mode} : ActorRange{shape.first_mode, shape.actors};
}

std::vector<std::size_t> Factor::sizes() const {
  std::vector<std::size_t> counts(levels.size());
  for (const std::uint32_t code : codes) {
    if (code != none) ++counts[code];
  }
  return counts;
}

Factor Factor::keeping(const std::vector<std::size_t>& places) const {
  Factor kept{name, {}, codes};
  std::vector<std::uint32_t> new_codes(levels.size(), none);
  for (const std::size_t place : places) {
    new_codes[place] = static_cast<std::uint32_t>(kept.levels.size());
    kept.levels.push_back(levels[place]);
  }
  for (std::uint32_t& code : kept.codes) code = code == none ? none : new_codes[code];
  return kept;
}

Factor read_factor(const Expression& attribute, const Network& network, Mode mode) {
  Factor factor = own_factor(attribute, network, mode);
  if (network.pool == nullptr) return factor;
  const auto& levels = network.pool->shared<std::vector<std::string>>(
      fmt::format("levels {} {}", static_cast<int>(mode), deparse(attribute)),
      [&] { return pooled_levels(attribute, *network.pool, mode); });
  if (factor.levels == levels) return factor;
  const std::vector<double> numbers =
      level_numbers(Value::of_texts({factor.levels.begin(), factor.levels.end()}), levels);
  for (std::uint32_t& code : factor.codes) {
    if (code != Factor::none) code = static_cast<std::uint32_t>(numbers[code]) - 1;
  }
  factor.levels = levels;
  return factor;
}

std::vector<Measure> read_measures(const Expression& attribute, const Network& network, Mode mode) {
  ColumnReader reader(network, mode);
  std::vector<Measure> measures;
  for (NamedColumn& column : attribute_columns(attribute, reader, network.shape.actors)) {
    reader.require_finite(column.value, column.name);
    std::vector<double>& values = column.value.numbers;
    std::fill(values.begin(), values.begin() + reader.actors().begin, 0);
    std::fill(values.begin() + reader.actors().end, values.end(), 0);
    measures.push_back({column.name, std::move(values)});
  }
  return measures;
}

Measure read_measure(const Expression& attribute, const Network& network, Mode mode) {
  std::vector<Measure> measures = read_measures(attribute, network, mode);
  if (measures.size() != 1)
    throw InputError(fmt::format("One attribute is needed, but {} gives {}.", attribute.source, measures.size()));
  return std::move(measures[0]);
}

std::vector<Actor> select_actors(const Expression& condition, const Network& network, Mode mode) {
  ColumnReader reader(network, mode);
  const ActorRange read = reader.actors();
  Value index = condition.kind == Expression::Kind::text ? reader.column(condition.name) : reader.compute(condition);
  const bool numbers = index.type == Value::Type::number;
  const bool numbered =
      numbers && std::any_of(index.numbers.begin(), index.numbers.end(), [](double x) { return x > 0; });
  if (!numbers && index.size() == network.shape.actors) {
    reader.require_finite(index, deparse(condition));
    index = index.pick(places_from(read.begin, read.size()));
  }
  // Positive numbers count from the first actor of the whole network, whatever the mode.
  std::vector<Actor> actors;
  for (const std::size_t place : indexed_places(index, numbered ? network.shape.actors : read.size())) {
    actors.push_back(static_cast<Actor>(place) + (numbered ? 0 : read.begin));
  }
  std::erase_if(actors, [&](Actor actor) { return !read.contains(actor); });
  std::sort(actors.begin(), actors.end());
  if (std::adjacent_find(actors.begin(), actors.end()) != actors.end()) {
    throw InputError(fmt::format(
        "Numbers choose actors by position, and {} repeats one; for a condition, write a comparison such as x == 1.",
        condition.source));
  }
  return actors;
}

}  // namespace ergmpi
