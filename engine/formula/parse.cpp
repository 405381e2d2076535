#include <algorithm>
#include <fmt/core.h>
#include <utility>

#include "engine/formula/expression.hpp"
#include "engine/formula/tokens.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

/// R's order of operations, from the loosest.
enum class Binding : std::uint8_t {
  none,
  tilde,
  either,
  both,
  negation,
  comparison,
  sum,
  product,
  special,
  range,
  sign,
  power
};

Binding infix_binding(const Token& token) {
  if (token.kind != Token::Kind::symbol) return Binding::none;
  const std::string& symbol = token.content;
  if (symbol == "~") return Binding::tilde;
  if (symbol == "|") return Binding::either;
  if (symbol == "&") return Binding::both;
  if (symbol == "==" || symbol == "!=" || symbol[0] == '<' || symbol[0] == '>') return Binding::comparison;
  if (symbol == "+" || symbol == "-") return Binding::sum;
  if (symbol == "*" || symbol == "/") return Binding::product;
  if (symbol[0] == '%' || symbol == "|>") return Binding::special;
  if (symbol == ":") return Binding::range;
  return symbol == "^" ? Binding::power : Binding::none;
}

Binding prefix_binding(const Token& token) {
  if (token.is("~")) return Binding::tilde;
  if (token.is("!")) return Binding::negation;
  return token.is("+") || token.is("-") ? Binding::sign : Binding::none;
}

/// Precedence climbing.
class Parser {
 public:
  explicit Parser(std::string_view text) : whole_(std::make_shared<std::string>(text)), tokens_(tokenise(text)) {}

  Expression parse() {
    if (peek().kind == Token::Kind::end) throw InputError("The formula is empty.");
    Expression all = expression(Binding::none);
    if (peek().is(")")) fail("this ) closes nothing");
    if (peek().kind != Token::Kind::end) fail("a + is missing before this");
    return all;
  }

 private:
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
  }
  bool take(std::string_view symbol) {
    const bool found = peek().is(symbol);
    if (found) ++next_;
    return found;
  }
  [[noreturn]] void fail(std::string_view problem) const { syntax_error(*whole_, peek().end, problem); }

  /// Gives the node the text from `begin` to the last token read.
  void mark(Expression& node, std::size_t begin) const {
    node.source = std::string_view(*whole_).substr(begin, tokens_[next_ - 1].end - begin);
    node.whole = whole_;
  }

  static Expression node_of(Expression::Kind kind, std::string name) {
    Expression node;
    node.kind = kind;
    node.name = std::move(name);
    return node;
  }
  static Expression around(Expression first, Expression::Kind kind, std::string name) {
    Expression node = node_of(kind, std::move(name));
    node.operands.push_back(std::move(first));
    return node;
  }

  Expression nested(Binding floor) {
    if (++depth_ > max_formula_depth) fail(fmt::format("it is nested more than {} deep", max_formula_depth));
    Expression inner = expression(floor);
    --depth_;
    return inner;
  }

  /// Reads on while operators bind more tightly than `floor`.
  Expression expression(Binding floor) {
    const std::size_t begin = peek().begin;
    Expression left = operand();
    mark(left, begin);
    for (std::size_t chain = 1; peek().is("[") || infix_binding(peek()) > floor; ++chain) {
      if (left.kind == Expression::Kind::sum && infix_binding(peek()) == Binding::sum) --chain;
      if (chain > max_formula_depth) fail(fmt::format("it is nested more than {} deep", max_formula_depth));
      left = extend(std::move(left));
      mark(left, begin);
    }
    return left;
  }

  Expression extend(Expression left) {
    const Binding binding = infix_binding(peek());
    const std::string& symbol = tokens_[next_++].content;
    if (symbol == "[") return with_arguments(around(std::move(left), Expression::Kind::operation, "["), "]");
    Expression right = binding == Binding::power ? nested(Binding::sign) : expression(binding);
    if (symbol == "|>" || symbol == "%>%") {
      if (right.kind != Expression::Kind::call) fail("a function's call must follow a pipe");
      right.operands.insert(right.operands.begin(), std::move(left));
      return right;
    }
    if (binding != Binding::sum) {
      left = around(std::move(left), Expression::Kind::operation, symbol);
    } else if (left.kind != Expression::Kind::sum) {
      left = around(std::move(left), Expression::Kind::sum, "+");
    }
    right.subtracted = symbol == "-";
    left.operands.push_back(std::move(right));
    return left;
  }

  Expression operand() {
    const Token& token = peek();
    if (const Binding binding = prefix_binding(token); binding != Binding::none) {
      ++next_;
      return around(nested(binding), Expression::Kind::operation, token.content);
    }
    if (take("(")) {
      Expression inner = nested(Binding::none);
      if (!take(")")) fail("a ) is missing");
      return around(std::move(inner), Expression::Kind::operation, "(");
    }
    if (token.kind == Token::Kind::symbol || token.kind == Token::Kind::end) fail("a term or a value is missing");
    if (token.kind == Token::Kind::name && token.content == "function") {
      fail("functions cannot be defined here; write an expression such as ~log(size)");
    }
    ++next_;
    if (token.kind == Token::Kind::text) return node_of(Expression::Kind::text, token.content);
    if (token.kind == Token::Kind::number) {
      Expression number = node_of(Expression::Kind::number, "");
      number.number = token.number;
      return number;
    }
    if (take("(")) return with_arguments(node_of(Expression::Kind::call, token.content), ")");
    return node_of(Expression::Kind::name, token.content);
  }

  Expression with_arguments(Expression call, std::string_view close) {
    while (!take(close)) {
      if (peek().kind == Token::Kind::end) fail(fmt::format("a {} is missing", close));
      std::string keyword;
      if ((peek().kind == Token::Kind::name || peek().kind == Token::Kind::text) && peek(1).is("=")) {
        keyword = peek().content;
        next_ += 2;
      }
      call.operands.push_back(nested(Binding::none));
      call.operands.back().keyword = std::move(keyword);
      if (!take(",") && !peek().is(close)) fail(fmt::format("a {} or a comma is missing", close));
    }
    return call;
  }

  std::shared_ptr<const std::string> whole_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Expression parse_expression(std::string_view text) { return Parser(text).parse(); }

}  // namespace ergmpi
