// N(): coefficients that follow a linear model of the networks' attributes, as in Krivitsky, Coletti and Hens (2023).

#include <algorithm>
#include <fmt/core.h>

#include "engine/formula/columns.hpp"
#include "engine/formula/pool.hpp"
#include "engine/pooling/linear_model.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/combination.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

/// The actors' attribute as one of their networks, with a fault unless it is constant within each.
Attribute network_attribute(const Pool& pool, std::size_t index) {
  const Attribute& first = pool.networks().front().attributes[index];
  Attribute column{first.name, {}, first.source, {}, first.fault};
  for (const Network& network : pool.networks()) {
    std::string& value = column.cells.emplace_back();
    for (const std::string& cell : network.attributes[index].cells) {
      if (value.empty()) value = cell;
      if (cell.empty() || cell == value || !column.fault.empty()) continue;
      column.fault = fmt::format("'{}' is no attribute of the networks, since it is both {} and {} within {} {}.",
                                 column.name, value, cell, pool.parts().column, pool.parts().names[network.place]);
    }
  }
  return column;
}

/// A table with the networks in the place of actors.
Network network_table(const Pool& pool) {
  Network table;
  table.labels = pool.parts().names;
  table.shape.actors = static_cast<Actor>(table.labels.size());
  std::vector<std::string> sizes;
  std::vector<std::string> numbers;
  for (const Network& network : pool.networks()) {
    sizes.push_back(std::to_string(network.shape.actors));
    numbers.push_back(std::to_string(network.place + 1));
  }
  table.attributes = {{"n", sizes, {}, {}, {}},
                      {".NetworkID", numbers, {}, {}, {}},
                      {".NetworkName", table.labels, {}, {}, {}},
                      {pool.parts().column, table.labels, {}, {}, {}}};
  for (std::size_t index = 0; index < pool.networks().front().attributes.size(); ++index) {
    table.attributes.push_back(network_attribute(pool, index));
  }
  return table;
}

/// What one N() is for all the networks.
struct NetworkEffects {
  std::vector<std::uint32_t> chosen;  ///< rising
  ModelMatrix matrix;

  NetworkEffects(const TermCall& call, const Pool& pool) {
    const auto& table = pool.shared<Network>("network table", [&] { return network_table(pool); });
    const Value subset = ColumnReader(table, Mode::both).compute(right_side(call.expression("subset")));
    std::vector<bool> wanted(table.shape.actors);
    for (const std::size_t place : indexed_places(subset, wanted.size())) wanted[place] = true;
    std::ranges::copy_if(pool.modelled(), std::back_inserter(chosen), [&](auto place) { return wanted[place]; });
    if (chosen.empty()) throw InputError("'subset' leaves no network.");

    matrix = model_matrix(call.expression("lm"), table, chosen);
    if (call.given("offset")) {
      matrix.offsets.push_back(numeric_regressor(right_side(call.expression("offset")), table, chosen));
    }
  }
};

/// The term of a network that `subset` leaves out.
Term silenced(const Term& like) {
  Term term = independent_term(like.names, {}, [](Dyad /*dyad*/, auto /*add*/) {});
  term.text = like.text;
  term.lowest = term.highest = std::vector<double>(like.names.size());
  return term;
}

/// Each of the term's statistics times each of the network's values.
Term times_columns(Term inner, std::span<const Regressor> columns, std::uint32_t place,
                   std::vector<std::string> names) {
  if (columns.size() == 1 && columns[0].values[place] == 1) {
    inner.names = std::move(names);
    return inner;
  }
  Combination products;
  products.names = std::move(names);
  for (std::size_t statistic = 0; statistic < inner.names.size(); ++statistic) {
    const RowWriter add(products.shares.emplace_back(), static_cast<std::uint32_t>(statistic * columns.size()));
    for (std::size_t k = 0; k < columns.size(); ++k) add(k, columns[k].values[place]);
  }
  products.terms = {inner};
  Term term = linear_combination(std::move(products));
  term.text = inner.text;
  return term;
}

Term on_network(const TermCall& call, const NetworkEffects& effects, const Term& inner, bool as_offset) {
  const std::vector<Regressor>& columns = as_offset ? effects.matrix.offsets : effects.matrix.columns;
  if (!inner.offset.empty()) throw InputError("Put offset() around the whole operator, or use N()'s own 'offset'.");
  if (!inner.decays.empty() && (as_offset || columns.size() != 1 || columns[0].name != "1")) {
    throw InputError("A decay can be estimated only if the linear model is ~1; add fixed=TRUE.");
  }
  require_statistics(inner.names.size() * columns.size());
  const std::string label = call.has("label") ? call.text("label") + "," : "";
  std::vector<std::string> names;
  for (const std::string& statistic : inner.names) {
    for (const Regressor& column : columns) {
      const std::string name = fmt::format("N({}{})~{}", label, column.name, statistic);
      names.push_back(as_offset ? "offset(" + name + ")" : name);
    }
  }
  Term term = times_columns(inner, columns, call.network.place, std::move(names));
  if (!std::ranges::binary_search(effects.chosen, call.network.place)) term = silenced(term);
  if (as_offset) term.offset.assign(term.names.size(), true);
  term.preset = as_offset;
  return term;
}

/// A network that is left out need not have what the terms read, since only their names matter.
std::vector<Term> terms_inside(const TermCall& call, const NetworkEffects& effects) {
  try {
    return build_terms(call.expression("formula"), call.network);
  } catch (const InputError&) {
    if (std::ranges::binary_search(effects.chosen, call.network.place)) throw;
    return build_terms(call.expression("formula"), call.network.pool->networks()[effects.chosen.front()]);
  }
}

std::vector<Term> on_each_network(TermCall& call) {
  for (const char* name : {"weights", "contrasts"}) {
    if (call.given(name)) throw InputError(fmt::format("'{}' is not available; leave it out.", name));
  }
  const Pool& pool = *call.network.pool;
  const std::string key =
      fmt::format("N {} | {} | {}", deparse(call.expression("lm")), deparse(call.expression("subset")),
                  call.given("offset") ? deparse(call.expression("offset")) : "");
  const auto& effects = pool.shared<NetworkEffects>(key, [&] { return NetworkEffects(call, pool); });
  const std::vector<Term> inner = terms_inside(call, effects);
  std::vector<Term> terms;
  for (const bool as_offset : {false, true}) {
    if ((as_offset ? effects.matrix.offsets : effects.matrix.columns).empty()) continue;
    for (const Term& term : inner) terms.push_back(on_network(call, effects, term, as_offset));
  }
  return terms;
}

}  // namespace

Declarations pooling_terms() {
  using namespace takes;
  return {{"N",
           {},
           {formula("formula"), attribute("lm", "~1"), attribute("subset", "TRUE"), attribute("weights", "1"),
            optional_attribute("contrasts"), attribute("offset", "0"), text("label", "NULL")},
           Suits::pooled,
           Dependence::general,
           "The terms on each network, with coefficients that follow a linear model of its size n and attributes.",
           nullptr,
           on_each_network}};
}

}  // namespace ergmpi
