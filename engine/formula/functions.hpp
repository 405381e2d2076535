#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/formula/evaluate.hpp"

namespace ergmpi {

/// A value for each parameter of a function, NULL if it is not given; then those that match "...".
using Inputs = std::vector<Value>;

/// One of the R functions that a formula may call.
struct Function {
  std::string name;
  std::vector<std::string> parameters;  ///< after a "..." they must be named in full
  std::function<Value(const Inputs&)> apply;
};

std::vector<Function> numeric_functions();
std::vector<Function> vector_functions();
std::vector<Function> category_functions();

/// The number that an argument holds, or `fallback` if it is not given.
inline double number_or(const Value& value, double fallback) {
  return value.size() == 0 ? fallback : value.as_number();
}

Value call_function(const Expression& call, const Scope& scope);

/// Recycles the shorter side, and keeps a matrix's shape.
Value elementwise(const Value& left, const Value& right, double (*apply)(double, double),
                  Value::Type result = Value::Type::number);

std::vector<double> without_missing(std::vector<double> numbers);

/// From `from` towards `to`, in steps of the size of `by`.
Value sequence(double from, double to, double by);

/// Each element's place among the levels, from 1; NA if it has none.
std::vector<double> level_numbers(const Value& value, const std::vector<std::string>& levels);

/// R's paste().
Value paste(const std::vector<Value>& parts, std::string_view separator);

}  // namespace ergmpi
