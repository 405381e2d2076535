#include "engine/terms/build.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <iterator>

#include "engine/formula/pool.hpp"
#include "engine/layers/layer_sum.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/interaction.hpp"
#include "engine/terms/registry.hpp"
#include "engine/terms/term_call.hpp"

namespace ergmpi {
namespace {

/// An error that already names its term, so that the operators around it add nothing.
struct TermError : InputError {
  using InputError::InputError;
};

/// On one line, whatever comments and line breaks it was written with.
std::string one_line(const Expression& term) {
  return term.source.find_first_of("\r\n") == std::string_view::npos ? std::string(term.source) : deparse(term);
}

void require_several(Suits networks, const Network& network) {
  if (networks == Suits::layers && !network.parts.layered()) {
    throw InputError("The term needs --layer COLUMN, and cannot stand inside L() or S().");
  }
  if (networks == Suits::pooled && network.pool == nullptr) {
    throw InputError(
        "The term needs --by COLUMN or --time COLUMN in stats, fit, simulate or gof, and cannot stand inside S().");
  }
  if (networks == Suits::waves && (network.pool == nullptr || network.pool->parts().kind != Parts::Kind::waves)) {
    throw InputError("The term needs --time COLUMN in stats, fit, simulate or gof, and cannot stand inside S().");
  }
}

void require_suited(const TermDeclaration& declaration, const Network& network) {
  const Shape& shape = network.shape;
  if (declaration.suits >= Suits::layers) {
    require_several(declaration.suits, network);
    return;
  }
  if (suits(declaration.suits, shape)) return;
  std::string_view kind = shape.directed ? "directed" : "undirected and one-mode";
  if (shape.bipartite()) kind = "two-mode";
  std::string siblings;
  for (const TermDeclaration& other : term_registry()) {
    const auto stem = [](std::string name) {
      std::size_t begin = name.starts_with("gw") ? 2 : 0;
      if (name.starts_with("node")) begin = 4;
      for (const std::string_view prefix : {"b1", "b2", "i", "o", "k"}) {
        if (name.compare(begin, prefix.size(), prefix) == 0) return name.erase(begin, prefix.size());
      }
      return name;
    };
    if (suits(other.suits, shape) && stem(other.name) == stem(declaration.name)) {
      siblings += (siblings.empty() ? " Try " : " or ") + other.name;
    }
  }
  throw InputError(fmt::format("The term is for {} networks, and this one is {}.{}{}", describe(declaration.suits),
                               kind, siblings, siblings.empty() ? "" : "."));
}

std::vector<Term> build_call(const Expression& written, const Network& network) {
  if (written.kind != Expression::Kind::name && written.kind != Expression::Kind::call) {
    throw InputError("This is not a term. Terms look like edges or gwesp(0.5, fixed=TRUE), with + between them.");
  }
  const TermDeclaration& declaration = find_term(written.name, tie_kind(network));
  require_suited(declaration, network);
  // Operators and the terms of layers take formulas, and see all the layers at once.
  if (network.parts.layered() &&
      std::ranges::count(declaration.parameters, Parameter::Type::formula, &Parameter::type) == 0) {
    return summed_over_layers(written, network);
  }
  TermCall call(written, declaration.parameters, network);
  std::vector<Term> terms = declaration.expand ? declaration.expand(call) : std::vector<Term>(1);
  if (!declaration.expand) {
    terms[0] = declaration.make(call);
    if (terms[0].weights == nullptr) terms[0].dependence = std::min(terms[0].dependence, declaration.dependence);
  }
  if (terms.empty() || terms[0].names.empty()) throw InputError("Its arguments leave it no statistics.");
  for (Term& term : terms) term.text = terms.size() == 1 ? one_line(written) : term.text + " in " + one_line(written);
  for (const std::string& note : call.notes) terms[0].notes.push_back(one_line(written) + ": " + note);
  for (const std::string& warning : call.warnings) terms[0].warnings.push_back(one_line(written) + ": " + warning);
  return terms;
}

std::vector<Term> build_interaction(const Expression& written, const Network& network) {
  if (network.response.valued())
    throw InputError(R"(Valued terms do not interact; binary ones do, in B(~a:b, "sum").)");
  std::vector<Term> terms = build_terms(written.operands[0], network);
  const std::vector<Term> right = build_terms(written.operands[1], network);
  Term product = interaction(terms, right);
  product.text = one_line(written);
  if (written.name == ":") return {product};
  product.notes.clear();
  terms.insert(terms.end(), right.begin(), right.end());
  terms.push_back(std::move(product));
  return terms;
}

std::vector<Term> build_summand(const Summand& summand, const Network& network) {
  const Expression& written = summand.expression;
  if (summand.subtracted) throw InputError("A term cannot be subtracted; leave it out, or write + before it.");
  const bool interacts = written.is_operation(":") || written.is_operation("*");
  return interacts ? build_interaction(written, network) : build_call(written, network);
}

}  // namespace

std::vector<Term> build_terms(const Expression& formula, const Network& network) {
  std::vector<Term> terms;
  std::size_t statistics = 0;
  for (const Summand& summand : summands(formula)) {
    try {
      for (Term& term : build_summand(summand, network)) {
        require_statistics(statistics += term.names.size());
        terms.push_back(std::move(term));
      }
    } catch (const TermError&) {
      throw;
    } catch (const InputError& error) {
      throw TermError(fmt::format("In {}: {}", one_line(summand.expression), error.what()));
    }
  }
  return terms;
}

std::vector<Term> build_terms(std::string_view formula, const Network& network) {
  return build_terms(parse_expression(formula), network);
}

}  // namespace ergmpi
