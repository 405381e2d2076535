#include "engine/formula/arguments.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fmt/core.h>
#include <stdexcept>

#include "engine/formula/evaluate.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

/// The parameter that a keyword begins, among those that no whole name has taken.
std::size_t partial_match(const Expression& call, const std::string& keyword, std::span<const std::string> parameters,
                          const std::vector<const Expression*>& taken) {
  std::vector<std::size_t> places;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    if (parameters[k].starts_with(keyword) && taken[k] == nullptr) places.push_back(k);
  }
  if (places.size() == 1) return places[0];
  if (places.size() > 1) {
    throw InputError(fmt::format("'{}' could be '{}' or '{}'.", keyword, parameters[places[0]], parameters[places[1]]));
  }
  throw InputError(fmt::format("{} has no argument '{}'; it takes {}.{}", call.name, keyword,
                               parameters.empty() ? "none" : list_names(parameters), suggest(keyword, parameters)));
}

Value constant_argument(const Expression& expression, const Parameter& parameter) {
  if (parameter.type > Parameter::Type::text || (expression.is_name("NULL") && parameter.fallback == "NULL")) return {};
  const Value value = evaluate(expression);
  const bool wants_text = parameter.type == Parameter::Type::text;
  bool suits = (value.type == Value::Type::text) == wants_text &&
               (parameter.type == Parameter::Type::numbers ? value.size() > 0 : value.size() == 1);
  for (std::size_t k = 0; k < value.size(); ++k) suits = suits && !value.is_missing(k);
  if (suits) return value;
  const std::vector<std::string_view> wanted{"a number", "one or more numbers", "TRUE or FALSE", "a text in quotes"};
  throw InputError(fmt::format("'{}' must be {}, not {}.", parameter.name,
                               wanted[static_cast<std::size_t>(parameter.type)], expression.source));
}

bool begins_in_any_case(const std::string& option, const std::string& text) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
  return text.size() <= option.size() && std::equal(text.begin(), text.end(), option.begin(), same);
}

}  // namespace

std::string signature(std::span<const Parameter> parameters) {
  std::string text;
  for (const Parameter& parameter : parameters) {
    text += (text.empty() ? "" : ", ") + parameter.name + (parameter.fallback.empty() ? "" : "=" + parameter.fallback);
  }
  return text;
}

std::vector<const Expression*> match_arguments(const Expression& call, std::span<const std::string> parameters) {
  std::vector<const Expression*> matched(parameters.size());
  const auto assign = [&](std::size_t place, const Expression& argument) {
    if (matched[place] != nullptr) throw InputError(fmt::format("'{}' is given twice.", parameters[place]));
    matched[place] = &argument;
  };
  const auto whole_match = [&](const Expression& argument) {
    return static_cast<std::size_t>(std::find(parameters.begin(), parameters.end(), argument.keyword) -
                                    parameters.begin());
  };
  for (const Expression& argument : call.operands) {
    if (whole_match(argument) < parameters.size()) assign(whole_match(argument), argument);
  }
  const std::vector<const Expression*> taken = matched;
  for (const Expression& argument : call.operands) {
    if (argument.keyword.empty() || whole_match(argument) < parameters.size()) continue;
    assign(partial_match(call, argument.keyword, parameters, taken), argument);
  }
  for (const Expression& argument : call.operands) {
    if (!argument.keyword.empty()) continue;
    const auto free = std::find(matched.begin(), matched.end(), nullptr);
    if (free == matched.end()) {
      throw InputError(fmt::format("{} is one argument too many: {} takes {}.", argument.source, call.name,
                                   parameters.empty() ? "none" : list_names(parameters)));
    }
    *free = &argument;
  }
  return matched;
}

Arguments::Arguments(const Expression& call, std::span<const Parameter> parameters) {
  if (parameters.size() == 1 && parameters[0].name == "...") {
    entries_.push_back({"...", call, {}, true});
    return;
  }
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  const std::vector<const Expression*> matched = match_arguments(call, names);
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    const bool is_given = matched[k] != nullptr;
    if (!is_given && parameters[k].fallback.empty()) {
      throw InputError(
          fmt::format("The argument '{}' is missing from {}({}).", names[k], call.name, signature(parameters)));
    }
    Expression argument = is_given ? *matched[k] : parse_expression(parameters[k].fallback);
    Value value = constant_argument(argument, parameters[k]);
    entries_.push_back({names[k], std::move(argument), std::move(value), is_given});
  }
}

const Arguments::Entry* Arguments::find(std::string_view name) const {
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.name == name; });
  return found == entries_.end() ? nullptr : &*found;
}

const Arguments::Entry& Arguments::at(std::string_view name) const {
  const Entry* entry = find(name);
  if (entry == nullptr) throw std::logic_error(fmt::format("the parameter {} is not declared", name));
  return *entry;
}

bool Arguments::given(std::string_view name) const { return find(name) != nullptr && at(name).given; }
bool Arguments::has(std::string_view name) const { return find(name) != nullptr && !expression(name).is_name("NULL"); }

std::string Arguments::choice(std::string_view name, const std::vector<std::string>& options) const {
  std::vector<std::string> fitting;
  std::copy_if(options.begin(), options.end(), std::back_inserter(fitting),
               [&](const std::string& option) { return begins_in_any_case(option, text(name)); });
  if (fitting.size() == 1) return fitting[0];
  throw InputError(fmt::format("'{}' must be one of {}, not '{}'.", name, list_names(options), text(name)));
}

Expression Arguments::levels(std::string_view name) const {
  if (given(name)) return expression(name);
  if (given("keep")) return expression("keep");
  if (!given("base")) return find(name) != nullptr ? expression(name) : parse_expression("TRUE");
  const Value base = evaluate(expression("base"));
  const bool drops_none = base.size() == 0 || base.as_numbers() == std::vector<double>{0};
  if (drops_none && name == "levels2") return expression(name);  // statnet still drops the first cell
  return parse_expression(drops_none ? "TRUE" : fmt::format("-({})", expression("base").source));
}

}  // namespace ergmpi
