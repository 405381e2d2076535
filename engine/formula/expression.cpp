#include "engine/formula/expression.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

namespace ergmpi {
namespace {

void collect_summands(const Expression& part, bool subtracted, std::vector<Summand>& found) {
  if (part.kind == Expression::Kind::sum) {
    for (const Expression& operand : part.operands) collect_summands(operand, subtracted != operand.subtracted, found);
  } else if (part.is_operation("(") || part.is_operation("+") || part.is_operation("-")) {
    collect_summands(part.operands[0], subtracted != (part.name == "-"), found);
  } else {
    found.push_back({part, subtracted});
  }
}

std::string in_quotes(const std::string& text, char quote) {
  std::string written(1, quote);
  for (const char letter : text) {
    if (letter == quote || letter == '\\') written += '\\';
    written += letter;
  }
  return written + quote;
}

std::string deparse_arguments(const Expression& call, std::size_t first) {
  std::string text;
  for (std::size_t k = first; k < call.operands.size(); ++k) {
    const Expression& argument = call.operands[k];
    text += (k > first ? ", " : "") + (argument.keyword.empty() ? "" : argument.keyword + " = ") + deparse(argument);
  }
  return text;
}

std::string deparse_operation(const Expression& operation) {
  const std::string& symbol = operation.name;
  const std::string first = deparse(operation.operands[0]);
  if (symbol == "(") return "(" + first + ")";
  if (symbol == "[") return first + "[" + deparse_arguments(operation, 1) + "]";
  if (operation.operands.size() == 1) return symbol + first;
  const bool tight = symbol == "/" || symbol == "^" || symbol == ":" || symbol == "$" || symbol == "%%";
  return first + (tight ? symbol : " " + symbol + " ") + deparse(operation.operands[1]);
}

std::string deparse_sum(const Expression& sum) {
  std::string text;
  for (const Expression& operand : sum.operands) {
    if (!text.empty()) text += operand.subtracted ? " - " : " + ";
    text += deparse(operand);
  }
  return text;
}

}  // namespace

const Expression& without_brackets(const Expression& expression) {
  return expression.is_operation("(") ? without_brackets(expression.operands[0]) : expression;
}

const Expression& right_side(const Expression& formula) {
  const Expression& opened = without_brackets(formula);
  return opened.is_operation("~") ? opened.operands.back() : formula;
}

std::vector<Summand> summands(const Expression& formula) {
  std::vector<Summand> found;
  collect_summands(right_side(formula), false, found);
  return found;
}

std::string deparse(const Expression& expression) {
  switch (expression.kind) {
    case Expression::Kind::number:
      return format_number(expression.number) + (expression.source.ends_with('L') ? "L" : "");
    case Expression::Kind::text:
      return in_quotes(expression.name, '"');
    case Expression::Kind::call:
      return expression.name + "(" + deparse_arguments(expression, 0) + ")";
    case Expression::Kind::operation:
      return deparse_operation(expression);
    case Expression::Kind::sum:
      return deparse_sum(expression);
    default:
      return expression.name.find_first_of(" -/(") == std::string::npos ? expression.name
                                                                        : in_quotes(expression.name, '`');
  }
}

std::string deparse_tightly(const Expression& expression) {
  std::string text = deparse(expression);
  std::erase(text, ' ');
  return text;
}

std::string format_number(double number) {
  if (std::isnan(number)) return "NA";
  if (std::isinf(number)) return number > 0 ? "Inf" : "-Inf";
  if (number == 0) return "0";
  const std::string full = fmt::format("{:.14e}", std::abs(number));
  const std::size_t mark = full.find('e');
  const int decimals = static_cast<int>(full.find_last_not_of('0', mark - 1)) - 1;
  const int exponent = std::stoi(full.substr(mark + 1));
  const std::string scientific = fmt::format("{:.{}e}", number, decimals);
  const std::string fixed = fmt::format("{:.{}f}", number, std::max(0, decimals - exponent));
  return fixed.size() <= scientific.size() ? fixed : scientific;
}

}  // namespace ergmpi
