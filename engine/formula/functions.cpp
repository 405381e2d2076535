#include "engine/formula/functions.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <unordered_map>

#include "engine/formula/arguments.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

const Function& function_named(const std::string& name) {
  static const std::vector<Function> functions = [] {
    std::vector<Function> all = numeric_functions();
    for (const auto family : {vector_functions, category_functions}) {
      for (Function& function : family()) all.push_back(std::move(function));
    }
    return all;
  }();
  for (const Function& function : functions) {
    if (function.name == name) return function;
  }
  std::vector<std::string> names;
  names.reserve(functions.size());
  for (const Function& function : functions) names.push_back(function.name);
  throw InputError(fmt::format("A formula cannot call {}(); compute the values beforehand and put them in a column.{}",
                               name, suggest(name, names)));
}

/// Remembers what an argument is called, which cbind() makes the name of its column.
Value evaluate_named(const Expression& argument, bool any_expression_names, const Scope& scope) {
  Value value = evaluate(argument, scope);
  const bool names_itself =
      argument.keyword.empty() && (any_expression_names || argument.kind == Expression::Kind::name);
  if (value.columns == 0) value.column_names = {names_itself ? deparse(argument) : argument.keyword};
  return value;
}

}  // namespace

Value call_function(const Expression& call, const Scope& scope) {
  const Function& function = function_named(call.name);
  const std::vector<std::string>& names = function.parameters;
  Inputs inputs;
  if (names[0] != "...") {
    const std::vector<const Expression*> arguments = match_arguments(call, names);
    if (arguments[0] == nullptr) throw InputError(fmt::format("{}() needs an argument.", call.name));
    for (const Expression* argument : arguments)
      inputs.push_back(argument != nullptr ? evaluate(*argument, scope) : Value{});
    return function.apply(inputs);
  }
  inputs.resize(names.size() - 1);
  const bool deparses = std::any_of(call.operands.begin(), call.operands.end(), [](const Expression& argument) {
    return argument.keyword == "deparse.level" && argument.number == 2;
  });
  for (const Expression& argument : call.operands) {
    const auto named = std::find(names.begin() + 1, names.end(), argument.keyword);
    if (named == names.end()) {
      inputs.push_back(evaluate_named(argument, deparses, scope));
    } else {
      inputs[static_cast<std::size_t>(named - names.begin()) - 1] = evaluate(argument, scope);
    }
  }
  return function.apply(inputs);
}

Value elementwise(const Value& left, const Value& right, double (*apply)(double, double), Value::Type result) {
  const std::vector<double>& a = left.as_numbers();
  const std::vector<double>& b = right.as_numbers();
  Value value = Value::of({}, result);
  if (a.empty() || b.empty()) return value;
  value.numbers.resize(std::max(a.size(), b.size()));
  for (std::size_t k = 0; k < value.size(); ++k) value.numbers[k] = apply(a[k % a.size()], b[k % b.size()]);
  for (const Value* side : {&right, &left}) {
    if (side->columns == 0 || side->size() != value.size()) continue;
    value.columns = side->columns;
    value.column_names = side->column_names;
  }
  return value;
}

std::vector<double> without_missing(std::vector<double> numbers) {
  std::erase_if(numbers, [](double number) { return std::isnan(number); });
  return numbers;
}

Value sequence(double from, double to, double by) {
  constexpr double rounding = 1e-10;
  std::vector<double> numbers(checked_length(std::floor(std::abs((to - from) / by) + rounding) + 1));
  const double step = std::copysign(by, to - from);
  for (std::size_t k = 0; k < numbers.size(); ++k) numbers[k] = from + (static_cast<double>(k) * step);
  return Value::of(std::move(numbers));
}

std::vector<double> level_numbers(const Value& value, const std::vector<std::string>& levels) {
  std::unordered_map<std::string_view, double> by_text;
  for (std::size_t k = 0; k < levels.size(); ++k) by_text.emplace(levels[k], static_cast<double>(k + 1));
  const auto look_up = [&](std::size_t index) {
    const auto found = by_text.find(value.text(index).value_or(""));
    return found == by_text.end() ? Value::na : found->second;
  };
  std::unordered_map<double, double> by_number;  // printing a number is slow, so each is printed once
  std::vector<double> numbers(value.size(), Value::na);
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    if (value.is_missing(k)) continue;
    if (value.type == Value::Type::text) {
      numbers[k] = look_up(k);
    } else {
      const auto [entry, fresh] = by_number.try_emplace(value.numbers[k]);
      if (fresh) entry->second = look_up(k);
      numbers[k] = entry->second;
    }
  }
  return numbers;
}

Value paste(const std::vector<Value>& parts, std::string_view separator) {
  std::size_t length = 0;
  for (const Value& part : parts) length = std::max(length, part.size());
  Value pasted = Value::of_texts({});
  for (std::size_t k = 0; k < length; ++k) {
    std::string text;
    for (const Value& part : parts) {
      if (&part != parts.data()) text += separator;
      if (part.size() > 0) text += part.text(k % part.size()).value_or("NA");
    }
    pasted.texts.emplace_back(std::move(text));
  }
  return pasted;
}

}  // namespace ergmpi
