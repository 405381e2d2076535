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
    nonlinear_terms,       loop_terms,          layer_terms,    layer_partner_terms,  pooling_terms,
    memory_terms,
};

/// Terms of statnet's packages that ergmpi lacks.
struct Lacking {
  std::string_view names;  ///< each has a space on either side
  std::string_view advice;
};

constexpr std::array<Lacking, 6> lacking_terms{{
    {" Offset ", "Write offset(term), and give its coefficients with --offset-coef."},
    {" Curve Parametrise Parametrize ", "Sum() makes statistics share a coefficient, and gw terms estimate a decay."},
    {" Project Proj1 Proj2 ", "b1dsp, b2dsp and their gw forms count the pairs of a projection by their weight."},
    {" B CMP atleast atmost equalto greaterthan ininterval smallerthan nonzero sum cdf nodecovar nodeicovar nodeocovar "
     "nodesqrtcovar transitiveweights cyclicalweights ",
     "It is for valued ties."},
    {" timecov ", "With --time, N(~edges, ~.NetworkID) is a trend over the waves."},
    {" Form Persist Diss Cross Change EdgeAges edge.ages mean.age ",
     "With --time, memory() and delrecip() relate each wave to the one before."},
}};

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
  for (const Lacking& lacking : lacking_terms) {
    if (lacking.names.find(fmt::format(" {} ", name)) == std::string_view::npos) continue;
    throw InputError(fmt::format("statnet has the term '{}', but ergmpi does not. {}", name, lacking.advice));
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
  return networks < Suits::layers && suited.at(static_cast<std::size_t>(networks));
}

std::string_view describe(Suits networks) {
  constexpr std::array words{"any",       "directed", "undirected", "two-mode", "one-mode", "undirected one-mode",
                             "multiplex", "pooled",   "panel"};
  return words.at(static_cast<std::size_t>(networks));
}

std::string_view describe(Dependence dependence) {
  constexpr std::array words{"independent", "pair", "dependent"};
  return words.at(static_cast<std::size_t>(dependence));
}

}  // namespace ergmpi
