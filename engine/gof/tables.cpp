#include "engine/gof/tables.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <optional>

#include "engine/formula/expression.hpp"
#include "engine/gof/distributions.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "engine/terms/registry.hpp"

namespace ergmpi {
namespace {

std::vector<std::string> degree_tables(const Shape& shape) {
  if (shape.bipartite()) return {"b1degree", "b2degree"};
  if (shape.directed) return {"idegree", "odegree"};
  return {"degree"};
}

std::vector<std::string> default_tables(const Network& network) {
  const Shape& shape = network.shape;
  if (tie_kind(network) == TieKind::gergm) return {"cdf", "model"};
  std::vector<std::string> names = degree_tables(shape);
  if (network.response.valued()) names.insert(names.begin(), "cdf");
  // No tie of a two-mode network has a shared partner.
  names.insert(names.end(), {shape.bipartite() ? "dspartners" : "espartners", "distance", "model"});
  return names;
}

/// As in statnet, a formula includes `model` unless it subtracts it; a plain list is taken as it is.
std::vector<std::string> chosen_tables(const std::string& text, const Network& network) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string::npos) return default_tables(network);
  std::vector<std::string> names;
  bool wants_model = text[first] == '~';
  for (const Expression& item : parse_expression("c(" + text + "\n)").operands) {
    for (const auto& [expression, subtracted] : summands(item)) {
      const std::string name(expression.source);
      std::erase(names, name);
      if (!subtracted) names.push_back(name);
      wants_model = wants_model && name != "model";
    }
  }
  if (wants_model) names.emplace_back("model");
  if (names.empty()) throw InputError("--tables leaves no table to compute.");
  return names;
}

TableRule degree_rule(const std::string& name, const Shape& shape) {
  const std::vector<std::string> suitable = degree_tables(shape);
  if (std::ranges::find(suitable, name) == suitable.end() && (shape.directed || name != "degree")) {
    throw InputError(fmt::format("The table {} does not suit this network. Use {}.", name, list_names(suitable)));
  }
  const Actor first = name == "b2degree" ? shape.first_mode : 0;
  const Actor last = name == "b1degree" ? shape.first_mode : shape.actors;
  const Side side = name == "idegree" ? Side::in : Side::out;
  return {name, {}, [=](const Graph& graph, const TieList&) { return degree_histogram(graph, side, first, last); }, {}};
}

TableRule distance_rule(const Network& network) {
  constexpr double most_steps = 2e9;  // sources times the size of the network, 64 of which share a word
  const Actor actors = network.shape.actors;
  const double affordable = std::max(256.0, most_steps / (actors + (2 * static_cast<double>(network.ties.size()))));
  const auto sources = static_cast<Actor>(std::min<double>(actors, affordable));
  return {"distance",
          sources < actors ? fmt::format("estimated from {} of the {} actors as sources", sources, actors) : "",
          [=](const Graph& graph, const TieList&) { return distance_histogram(graph, sources); },
          {},
          true};
}

TableRule with_bins_after(char separator, TableRule rule) {
  for (std::string& bin : rule.bins) bin.erase(0, bin.find(separator) + 1);
  return rule;
}

TableRule term_rule(const std::string& name, const std::string& formula, const Network& network) {
  const Model model({network, formula, {}});
  const auto measure = [model](const Graph&, const TieList& ties) {
    return model.statistics(ties, model.initial_coefficients());
  };
  return {name, {}, measure, model.names()};
}

const std::vector<std::string>& known_tables() {
  static const std::vector<std::string> known{"degree",     "idegree",    "odegree",  "b1degree",    "b2degree",
                                              "espartners", "dspartners", "distance", "triadcensus", "model"};
  return known;
}

TableRule rule_for(const std::string& name, const Network& network) {
  const std::vector<std::string>& known = known_tables();
  if (name == "model") return {name, {}, {}, {}};
  if (name == "distance") return distance_rule(network);
  if (name == "espartners" || name == "dspartners") {
    return {name,
            {},
            [=](const Graph& graph, const TieList&) { return partner_histogram(graph, name == "espartners"); },
            {}};
  }
  if (name == "triadcensus") {
    const std::string census = network.shape.directed ? "triadcensus(0:15)" : "triadcensus(0:3)";
    const std::string formula = network.response.valued() ? "B(~" + census + ", 'nonzero')" : census;
    return with_bins_after('.', term_rule(name, formula, network));
  }
  if (name == "cdf" && network.response.valued()) {
    const char* const formula = tie_kind(network) == TieKind::gergm ? "cdf(0.05, 0.95, 0.05)" : "cdf(0, nmax=40)";
    return with_bins_after('#', term_rule(name, formula, network));
  }
  if (std::ranges::find(known, name) != known.end()) return degree_rule(name, network.shape);
  try {
    return term_rule(name, name, network);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--tables takes {} or any term, and '{}' is none of those tables.{} As a term: {}",
                                 list_names(known, known.size()), name, suggest(name, known), error.what()));
  }
}

}  // namespace

TableRules::TableRules(const Recipe& recipe) : shape_(recipe.network.shape), parts_(recipe.network) {
  const Parts& parts = recipe.network.parts;
  const std::vector<Network> networks = split_network(recipe.network);
  for (const std::string& name : chosen_tables(recipe.tables, recipe.network)) {
    // Terms, and so the model's own statistics, know of the parts themselves.
    if (parts.kind == Parts::Kind::none || name == "model" || std::ranges::count(known_tables(), name) == 0) {
      rules_.push_back(rule_for(name, recipe.network));
      continue;
    }
    for (const Network& network : std::span(networks).subspan(parts.given)) {
      if (network.shape.dyad_count() == 0) continue;
      TableRule rule = rule_for(name, network);
      if (parts.layered()) rule.name += " in " + parts.names[network.place];
      if (rules_.empty() || rules_.back().name != rule.name) rules_.push_back(rule);
      shares_.push_back({network.place, rules_.size() - 1, std::move(rule.measure)});
    }
  }
  std::ranges::stable_sort(shares_, {}, &Share::part);
}

std::vector<std::vector<double>> TableRules::measure(const TieList& ties) const {
  std::vector<std::vector<double>> rows(rules_.size());
  const auto by_part = shares_.empty() ? std::vector<std::vector<Dyad>>() : parts_.split(ties.dyads);
  for (auto share = shares_.begin(); share != shares_.end();) {
    const std::uint32_t part = share->part;
    const Graph own(parts_.shape(part), by_part[part]);
    for (; share != shares_.end() && share->part == part; ++share) {
      const std::vector<double> row = share->measure(own, {by_part[part]});
      std::vector<double>& sum = rows[share->table];
      sum.resize(std::max(sum.size(), row.size()));
      std::ranges::transform(row, sum, sum.begin(), std::plus());
    }
  }
  std::optional<Graph> graph;
  for (std::size_t table = 0; table < rules_.size(); ++table) {
    if (!rules_[table].measure || !rows[table].empty()) continue;
    rows[table] = rules_[table].measure(graph ? *graph : graph.emplace(shape_, ties.dyads), ties);
  }
  return rows;
}

}  // namespace ergmpi
