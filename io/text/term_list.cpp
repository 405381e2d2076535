#include "io/text/term_list.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/terms/registry.hpp"

namespace ergmpi {

namespace {

std::string text_of(std::span<const TermDeclaration* const> terms) {
  std::string text;
  for (const TermDeclaration* term : terms) {
    const std::string arguments = term->parameters.empty() ? "" : fmt::format("({})", signature(term->parameters));
    const std::string aliases =
        term->aliases.empty() ? "" : fmt::format(" Also called {}.", fmt::join(term->aliases, ", "));
    text += fmt::format("{}{}{}\n    {}\n    Networks: {}. Dyads: {}.{}\n", text.empty() ? "" : "\n", term->name,
                        arguments, term->help, describe(term->suits), describe(term->dependence), aliases);
  }
  return text;
}

Json json_of(std::span<const TermDeclaration* const> terms) {
  Json all = Json::object();
  for (const TermDeclaration* term : terms) {
    Json arguments = Json::array();
    for (const Parameter& parameter : term->parameters) {
      const Json fallback = parameter.fallback.empty() ? Json() : Json(parameter.fallback);
      arguments.push(Json::object().add("name", parameter.name).add("default", fallback));
    }
    Json one = Json::object().add("aliases", term->aliases).add("arguments", arguments);
    one.add("networks", describe(term->suits)).add("dependence", describe(term->dependence));
    all.add(term->name, one.add("definition", term->help));
  }
  return all;
}

}  // namespace

TermList terms_matching(std::string_view part) {
  const auto holds_part = [&](const std::string& name) { return name.find(part) != std::string::npos; };
  TermList terms;
  for (std::size_t kind = 0; kind < terms.size(); ++kind) {
    for (const TermDeclaration& term : term_registry(static_cast<TieKind>(kind))) {
      if (holds_part(term.name) || std::ranges::any_of(term.aliases, holds_part)) terms.at(kind).push_back(&term);
    }
  }
  if (terms == TermList{}) terms[0].push_back(&find_term(part));
  return terms;
}

std::string terms_text(const TermList& terms) {
  constexpr std::array headings{"", "For counts, with --response:\n\n", "For continuous ties, in ergmpi gergm:\n\n"};
  std::string text;
  for (std::size_t kind = 0; kind < terms.size(); ++kind) {
    if (!terms.at(kind).empty()) text += (text.empty() ? "" : "\n") + (headings.at(kind) + text_of(terms.at(kind)));
  }
  return text;
}

Json terms_json(const TermList& terms) {
  return Json::object()
      .add("terms", json_of(terms[0]))
      .add("count_terms", json_of(terms[1]))
      .add("gergm_terms", json_of(terms[2]));
}

}  // namespace ergmpi
