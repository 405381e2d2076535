#include "engine/terms/registry.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "engine/terms/families.hpp"
#include "engine/valued_terms/valued_families.hpp"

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

constexpr std::array<Lacking, 5> lacking_terms{{
    {" Offset ", "Write offset(term), and give its coefficients with --offset-coef."},
    {" Curve Parametrise Parametrize ", "Sum() makes statistics share a coefficient, and gw terms estimate a decay."},
    {" Project Proj1 Proj2 ", "b1dsp, b2dsp and their gw forms count the pairs of a projection by their weight."},
    {" timecov ", "With --time, N(~edges, ~.NetworkID) is a trend over the waves."},
    {" Form Persist Diss Cross Change EdgeAges edge.ages mean.age ",
     "With --time, memory() and delrecip() relate each wave to the one before."},
}};

Declarations sorted(Declarations terms) {
  std::sort(terms.begin(), terms.end(),
            [](const auto& a, const auto& b) { return dictionary_key(a.name) < dictionary_key(b.name); });
  return terms;
}

const TermDeclaration* look_up(std::string_view name, TieKind ties) {
  for (const TermDeclaration& term : term_registry(ties)) {
    if (term.name == name || std::count(term.aliases.begin(), term.aliases.end(), name) > 0) return &term;
  }
  return nullptr;
}

/// Throws an InputError if the term is one of another kind of ties.
void refuse_other_kinds(std::string_view name, TieKind ties) {
  if (ties == TieKind::gergm &&
      (look_up(name, TieKind::binary) != nullptr || look_up(name, TieKind::counts) != nullptr)) {
    throw InputError(
        "A GERGM's terms are edges, mutual, out2stars, in2stars, twostars, ttriads, ctriads, and the dyad-independent "
        "ones.");
  }
  if (ties == TieKind::counts && look_up(name, TieKind::binary) != nullptr) {
    throw InputError(
        fmt::format(R"(The term is for binary ties. B(~{}, "nonzero") counts it on the dyads that are not 0.)", name));
  }
  if (look_up(name, TieKind::counts) != nullptr)
    throw InputError("The term is for valued ties. Name their column with --response.");
  if (look_up(name, TieKind::gergm) != nullptr)
    throw InputError("The term is for the continuous ties of `ergmpi gergm`.");
}

}  // namespace

TieKind tie_kind(const Network& network) {
  if (!network.response.valued()) return TieKind::binary;
  return Reference(network.response.reference).continuous() ? TieKind::gergm : TieKind::counts;
}

std::span<const TermDeclaration> term_registry(TieKind ties) {
  static const Declarations binary = [] {
    Declarations all;
    for (const auto family : term_families) {
      for (TermDeclaration& declaration : family()) all.push_back(std::move(declaration));
    }
    return sorted(std::move(all));
  }();
  if (ties == TieKind::binary) return binary;
  static const std::array valued{sorted(count_terms(binary)), sorted(gergm_terms(binary))};
  return valued[ties == TieKind::counts ? 0 : 1];
}

const TermDeclaration& find_term(std::string_view name, TieKind ties) {
  if (const TermDeclaration* term = look_up(name, ties)) return *term;
  refuse_other_kinds(name, ties);
  for (const Lacking& lacking : lacking_terms) {
    if (lacking.names.find(fmt::format(" {} ", name)) == std::string_view::npos) continue;
    throw InputError(fmt::format("statnet has the term '{}', but ergmpi does not. {}", name, lacking.advice));
  }
  std::vector<std::string> names;
  for (const TermDeclaration& term : term_registry(ties)) {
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
