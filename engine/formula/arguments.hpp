#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formula/expression.hpp"
#include "engine/formula/value.hpp"

namespace ergmpi {

struct Parameter {
  enum class Type : std::uint8_t { number, numbers, flag, text, attribute, levels, covariate, formula };

  std::string name;
  Type type;
  std::string fallback;  ///< the default, in R; empty if the argument is required
};

/// "decay, fixed=FALSE"
std::string signature(std::span<const Parameter> parameters);

/// R's matching: whole names first, then unique beginnings, then position. Null for a parameter that gets nothing.
std::vector<const Expression*> match_arguments(const Expression& call, std::span<const std::string> parameters);

/// The arguments of a call, or of a bare name, matched to its parameters and completed by their defaults.
class Arguments {
 public:
  /// Throws an InputError if an argument is unknown or missing, or a constant one is not of its type.
  /// A lone parameter "..." gets the whole call.
  Arguments(const Expression& call, std::span<const Parameter> parameters);

  /// Whether the call itself gives it. False for a name that is no parameter.
  [[nodiscard]] bool given(std::string_view name) const;
  /// Whether it is a parameter and is not NULL.
  [[nodiscard]] bool has(std::string_view name) const;

  [[nodiscard]] const Expression& expression(std::string_view name) const { return at(name).expression; }
  [[nodiscard]] const std::vector<double>& numbers(std::string_view name) const { return at(name).value.numbers; }
  [[nodiscard]] double number(std::string_view name) const { return numbers(name).at(0); }
  [[nodiscard]] bool flag(std::string_view name) const { return number(name) != 0; }
  [[nodiscard]] std::string text(std::string_view name) const { return at(name).value.texts.at(0).value_or(""); }
  /// The one of `options` that the text begins, in any case. Throws an InputError that lists them.
  [[nodiscard]] std::string choice(std::string_view name, const std::vector<std::string>& options) const;

  /// The levels argument `name`; or, if only statnet's older `base` or `keep` is given, its equivalent.
  [[nodiscard]] Expression levels(std::string_view name = "levels") const;

 private:
  struct Entry {
    std::string name;
    Expression expression;
    Value value;  ///< if its type is a constant one
    bool given;
  };

  [[nodiscard]] const Entry* find(std::string_view name) const;
  [[nodiscard]] const Entry& at(std::string_view name) const;

  std::vector<Entry> entries_;
};

}  // namespace ergmpi
