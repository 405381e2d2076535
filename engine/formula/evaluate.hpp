#pragma once

#include <functional>
#include <optional>

#include "engine/formula/expression.hpp"
#include "engine/formula/value.hpp"

namespace ergmpi {

/// The data that an expression can see.
struct Scope {
  /// Gives a meaning to names, and may take over any other part of an expression. Returns nothing to decline.
  std::function<std::optional<Value>(const Expression&)> resolve;
  /// How long the data's vectors are. No step of an expression may be far longer than these or the statistics.
  std::size_t rows = 0;
};

/// R's answer, for the operators and functions that the manual lists. Throws an InputError otherwise.
Value evaluate(const Expression& expression, const Scope& scope = {});

/// The value of TRUE, NULL, Inf and their like; nothing for any other name.
std::optional<Value> constant_named(const std::string& name);

}  // namespace ergmpi
