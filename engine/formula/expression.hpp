#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ergmpi {

/// A parsed piece of R. Brackets count as operators, "(" and "[", as they do in R.
struct Expression {
  enum class Kind : std::uint8_t {
    number,
    text,
    name,
    call,       ///< `name(operands)`
    operation,  ///< the operator `name` on one or two operands
    sum         ///< a whole chain of + and -, kept flat so that a formula of any length is shallow
  };

  Kind kind = Kind::name;
  std::string name;  ///< the name, the text, the function or the operator
  double number = 0;
  std::vector<Expression> operands;

  std::string keyword;      ///< as an argument: the name before its =, if any
  bool subtracted = false;  ///< as an operand of a sum

  std::string_view source;                   ///< as written
  std::shared_ptr<const std::string> whole;  ///< what `source` is a part of

  [[nodiscard]] bool is_name(std::string_view word) const { return kind == Kind::name && name == word; }
  [[nodiscard]] bool is_call(std::string_view function) const { return kind == Kind::call && name == function; }
  [[nodiscard]] bool is_operation(std::string_view symbol) const { return kind == Kind::operation && name == symbol; }
};

/// Comments and line breaks count as spaces. Throws an InputError that shows the place of a syntax error.
Expression parse_expression(std::string_view text);

const Expression& without_brackets(const Expression& expression);

/// What follows the ~ of a formula; any other expression as it is.
const Expression& right_side(const Expression& formula);

struct Summand {
  Expression expression;
  bool subtracted = false;
};

/// The parts of a formula's right side between its + and - signs, with brackets opened.
std::vector<Summand> summands(const Expression& formula);

/// The expression as R prints it, which statnet puts into the names of statistics.
std::string deparse(const Expression& expression);
/// Likewise, with every space removed.
std::string deparse_tightly(const Expression& expression);

/// A number as R prints it: 15 significant digits, in the shorter notation.
std::string format_number(double number);

}  // namespace ergmpi
