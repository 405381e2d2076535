#include "engine/formula/evaluate.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <map>
#include <numbers>
#include <unordered_set>

#include "engine/formula/functions.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

struct Operator {
  Value::Type result;
  double (*apply)(double, double);
};

double truth(bool holds, double a, double b) {
  return std::isnan(a) || std::isnan(b) ? Value::na : static_cast<double>(holds);
}
bool is_true(double flag) { return flag != 0 && !std::isnan(flag); }

const std::map<std::string, Operator>& binary_operators() {
  using enum Value::Type;
  static const std::map<std::string, Operator> operators{
      {"+", {number, [](double a, double b) { return a + b; }}},
      {"-", {number, [](double a, double b) { return a - b; }}},
      {"*", {number, [](double a, double b) { return a * b; }}},
      {"/", {number, [](double a, double b) { return a / b; }}},
      {"^", {number, [](double a, double b) { return std::pow(a, b); }}},
      {"%%", {number, [](double a, double b) { return a - (std::floor(a / b) * b); }}},
      {"%/%", {number, [](double a, double b) { return std::floor(a / b); }}},
      {"==", {logical, [](double a, double b) { return truth(a == b, a, b); }}},
      {"!=", {logical, [](double a, double b) { return truth(a != b, a, b); }}},
      {"<", {logical, [](double a, double b) { return truth(a < b, a, b); }}},
      {"<=", {logical, [](double a, double b) { return truth(a <= b, a, b); }}},
      {">", {logical, [](double a, double b) { return truth(a > b, a, b); }}},
      {">=", {logical, [](double a, double b) { return truth(a >= b, a, b); }}},
      {"&", {logical, [](double a, double b) { return a == 0 || b == 0 ? 0 : truth(true, a, b); }}},
      {"|", {logical, [](double a, double b) { return is_true(a) || is_true(b) ? 1 : truth(false, a, b); }}},
  };
  return operators;
}

/// Each element's place in the dictionary order of both sides, so that texts compare as numbers do.
std::pair<Value, Value> dictionary_ranks(const Value& left, const Value& right) {
  Value both = Value::of_texts({});
  both.append(left);
  both.append(right);
  const std::vector<double> ranks = level_numbers(both, levels_of(both));
  const auto middle = ranks.begin() + static_cast<std::ptrdiff_t>(left.size());
  return {Value::of({ranks.begin(), middle}), Value::of({middle, ranks.end()})};
}

Value membership(const Value& left, const Value& right) {
  const auto [elements, set] = left.type == Value::Type::text || right.type == Value::Type::text
                                   ? dictionary_ranks(left, right)
                                   : std::pair(left, right);
  const std::unordered_set<double> members(set.numbers.begin(), set.numbers.end());
  Value found = Value::of(elements.numbers, Value::Type::logical);
  for (double& element : found.numbers) element = static_cast<double>(members.contains(element));
  return found;
}

Value apply_binary(const std::string& symbol, const Value& left, const Value& right) {
  if (symbol == "%in%") return membership(left, right);
  if (symbol == "[") return left.pick(indexed_places(right, left.size()));
  if (symbol == ":") return sequence(left.as_number(), right.as_number(), 1);
  const auto found = binary_operators().find(symbol);
  if (found == binary_operators().end()) throw InputError(fmt::format("The operator {} has no meaning here.", symbol));
  const Operator& operation = found->second;
  const bool compares = operation.result == Value::Type::logical && symbol != "&" && symbol != "|";
  if (compares && (left.type == Value::Type::text || right.type == Value::Type::text)) {
    const auto [left_ranks, right_ranks] = dictionary_ranks(left, right);
    return elementwise(left_ranks, right_ranks, operation.apply, operation.result);
  }
  return elementwise(left, right, operation.apply, operation.result);
}

Value evaluate_operation(const Expression& operation, const Scope& scope) {
  const std::string& symbol = operation.name;
  if (symbol == "~") throw InputError(fmt::format("A value is needed, not the formula {}.", operation.source));
  if (symbol == "[" && operation.operands.size() != 2) throw InputError("[ ] takes one index here.");
  Value first = evaluate(operation.operands[0], scope);
  if (operation.operands.size() == 2) return apply_binary(symbol, first, evaluate(operation.operands[1], scope));
  if (symbol == "(") return first;
  const Operator& from_zero = binary_operators().at(symbol == "!" ? "==" : symbol);
  return elementwise(Value::of({0}), first, from_zero.apply, from_zero.result);
}

Value evaluate_sum(const Expression& sum, const Scope& scope) {
  Value total = Value::of({0});
  for (const Expression& operand : sum.operands) {
    total = apply_binary(operand.subtracted ? "-" : "+", total, evaluate(operand, scope));
  }
  return total;
}

Value evaluate_unresolved(const Expression& expression, const Scope& scope) {
  switch (expression.kind) {
    case Expression::Kind::number:
      return Value::of({expression.number});
    case Expression::Kind::text:
      return Value::of_texts({expression.name});
    case Expression::Kind::call:
      return call_function(expression, scope);
    case Expression::Kind::operation:
      return evaluate_operation(expression, scope);
    case Expression::Kind::sum:
      return evaluate_sum(expression, scope);
    default:
      if (std::optional<Value> constant = constant_named(expression.name)) return std::move(*constant);
      throw InputError(
          fmt::format("'{}' is not known: a formula cannot see R's variables. Write its value, with "
                      "quotes if it is text.",
                      expression.name));
  }
}

}  // namespace

std::optional<Value> constant_named(const std::string& name) {
  if (name == "TRUE" || name == "T") return Value::of({1}, Value::Type::logical);
  if (name == "FALSE" || name == "F") return Value::of({0}, Value::Type::logical);
  if (name == "NA") return Value::of({Value::na}, Value::Type::logical);
  if (name == "Inf") return Value::of({std::numeric_limits<double>::infinity()});
  if (name == "pi") return Value::of({std::numbers::pi});
  if (name == "NULL") return Value{};
  return std::nullopt;
}

Value evaluate(const Expression& expression, const Scope& scope) {
  if (std::optional<Value> known = scope.resolve ? scope.resolve(expression) : std::nullopt) return std::move(*known);
  Value value = evaluate_unresolved(expression, scope);
  constexpr std::size_t most_columns = 100;
  if (value.size() > std::max(5 * max_statistics, most_columns * scope.rows)) {
    throw InputError(fmt::format("{} has {} values, which is too many here: a model may have {} statistics.",
                                 expression.source, value.size(), max_statistics));
  }
  return value;
}

}  // namespace ergmpi
