#include "engine/terms/registry.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

constexpr std::array term_families{
    actor_covariate_terms, actor_factor_terms,  mixing_terms,   dyad_covariate_terms, degree_terms,
    shared_partner_terms,  pair_terms,          triangle_terms, path_terms,           triad_terms,
    two_mode_terms,        neighbourhood_terms, operator_terms, subgraph_terms,       sum_terms,
};

/// In ergm, ergm.count, ergm.multi and tergm. Each has a space on either side.
constexpr std::string_view only_in_statnet =
    " Curve Parametrise Parametrize Exp For Log Offset Prod Project Proj1 Proj2 coincidence degcor degcrossprod "
    "localtriangle tripercent B CMP atleast atmost equalto greaterthan ininterval smallerthan nonzero sum nodecovar "
    "nodeicovar nodeocovar nodesqrtcovar transitiveweights cyclicalweights N L Form Persist Diss Cross Change ";

}  // namespace

std::span<const TermDeclaration> term_registry() {
  static const Declarations registry = [] {
    Declarations all;
    for (const auto family : term_families) {
      for (TermDeclaration& declaration : family()) all.push_back(std::move(declaration));
    }
    std::sort(all.begin(), all.end(),
              [](const auto& a, const auto& b) { return dictionary_key(a.name) < dictionary_key(b.name); });
    return all;
  }();
  return registry;
}

const TermDeclaration& find_term(std::string_view name) {
  for (const TermDeclaration& term : term_registry()) {
    if (term.name == name || std::count(term.aliases.begin(), term.aliases.end(), name) > 0) return term;
  }
  if (only_in_statnet.find(fmt::format(" {} ", name)) != std::string_view::npos) {
    throw InputError(
        fmt::format("statnet has the term '{}', but ergmpi does not. `ergmpi terms` lists those that it has.", name));
  }
  std::vector<std::string> names;
  for (const TermDeclaration& term : term_registry()) {
    names.push_back(term.name);
    names.insert(names.end(), term.aliases.begin(), term.aliases.end());
  }
  throw InputError(fmt::format("There is no term '{}'.{} `ergmpi terms` lists them all.", name, suggest(name, names)));
}

bool suits(Suits networks, const Shape& shape) {
  const std::array suited{true,
                          shape.directed,
                          !shape.directed,
                          shape.bipartite(),
                          !shape.bipartite(),
                          !shape.directed && !shape.bipartite()};
  return suited.at(static_cast<std::size_t>(networks));
}

std::string_view describe(Suits networks) {
  constexpr std::array words{"any", "directed", "undirected", "two-mode", "one-mode", "undirected one-mode"};
  return words.at(static_cast<std::size_t>(networks));
}

std::string_view describe(Dependence dependence) {
  constexpr std::array words{"independent", "pair", "dependent"};
  return words.at(static_cast<std::size_t>(dependence));
}

}  // namespace ergmpi
