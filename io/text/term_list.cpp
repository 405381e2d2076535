#include "io/text/term_list.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/terms/registry.hpp"

namespace ergmpi {

TermList terms_matching(std::string_view part) {
  const auto holds_part = [&](const std::string& name) { return name.find(part) != std::string::npos; };
  TermList terms;
  for (const TermDeclaration& term : term_registry()) {
    if (holds_part(term.name) || std::any_of(term.aliases.begin(), term.aliases.end(), holds_part))
      terms.push_back(&term);
  }
  if (terms.empty()) terms.push_back(&find_term(part));
  return terms;
}

std::string terms_text(const TermList& terms) {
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

Json terms_json(const TermList& terms) {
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
  return Json::object().add("terms", all);
}

}  // namespace ergmpi
