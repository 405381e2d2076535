#include "engine/formula/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <fmt/core.h>

#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

struct Quotes {
  std::string_view open;
  std::string_view close;
};

// Formulas are pasted from papers and slides, which curl their quotes and have their own space, minus and tilde.
constexpr std::array<Quotes, 6> quote_pairs{
    {{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"\u201c", "\u201d"}, {"\u201d", "\u201d"}, {"\u2018", "\u2019"}}};
constexpr std::string_view unbreakable_space = "\u00a0";
constexpr std::array<std::array<std::string_view, 2>, 6> other_spellings{
    {{"\u2212", "-"}, {"\u2013", "-"}, {"\u223c", "~"}, {"**", "^"}, {"&&", "&"}, {"||", "|"}}};
constexpr std::array<std::string_view, 23> symbols{"<=", ">=", "==", "!=", "|>", "+", "-", "*", "/", "^", ":", "<",
                                                   ">",  "!",  "&",  "|",  "~",  "(", ")", "[", "]", ",", "="};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool starts_word(std::string_view rest) {
  const char letter = rest[0];
  if (static_cast<unsigned char>(letter) >= 0x80) return letter != '\xe2' && !rest.starts_with(unbreakable_space);
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || is_digit(letter) || letter == '.' ||
         letter == '_';
}

class Scanner {
 public:
  explicit Scanner(std::string_view formula) : formula_(formula) {}

  Token next() {
    skip_spaces();
    const std::size_t begin = place_;
    Token token = rest().empty() ? Token{} : word();
    token.begin = begin;
    token.end = place_;
    return token;
  }

 private:
  [[nodiscard]] std::string_view rest() const { return formula_.substr(place_); }
  bool take(std::string_view text) {
    const bool found = rest().starts_with(text);
    if (found) place_ += text.size();
    return found;
  }

  void skip_spaces() {
    while (take(" ") || take("\t") || take("\n") || take("\r") || take(unbreakable_space) || rest().starts_with('#')) {
      if (rest().starts_with('#')) place_ = std::min(formula_.find_first_of("\r\n", place_), formula_.size());
    }
  }

  Token word() {
    const std::string_view text = rest();
    if (is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]))) return number();
    if (starts_word(text)) return name();
    if (take("%")) return {Token::Kind::symbol, '%' + up_to("%") + '%'};
    for (const auto& [open, close] : quote_pairs) {
      if (take(open)) return {open == "`" ? Token::Kind::name : Token::Kind::text, up_to(close)};
    }
    for (const auto& [spelling, symbol] : other_spellings) {
      if (take(spelling)) return {Token::Kind::symbol, std::string(symbol)};
    }
    for (const std::string_view symbol : symbols) {
      if (take(symbol)) return {Token::Kind::symbol, std::string(symbol)};
    }
    if (text[0] == '$') syntax_error(formula_, place_ + 1, "R's objects are not known here; name the column alone");
    syntax_error(formula_, place_ + 1, "this character has no meaning in a formula");
  }

  Token number() {
    Token token{Token::Kind::number, ""};
    const char* first = formula_.data() + place_;
    const auto [last, error] = std::from_chars(first, first + rest().size(), token.number);
    place_ += static_cast<std::size_t>(last - first);
    if (error != std::errc{}) syntax_error(formula_, place_, "this number is out of range");
    take("L");
    return token;
  }

  /// A package's prefix, as in ergm::edges, is dropped.
  Token name() {
    std::size_t begin = place_;
    while (!rest().empty() && starts_word(rest())) {
      ++place_;
      if (take("::")) begin = place_;
    }
    return {Token::Kind::name, std::string(formula_.substr(begin, place_ - begin))};
  }

  std::string up_to(std::string_view close) {
    std::string content;
    while (!take(close)) {
      take("\\");
      if (rest().empty()) syntax_error(formula_, place_, fmt::format("a closing {} is missing", close));
      content += formula_[place_++];
    }
    return content;
  }

  std::string_view formula_;
  std::size_t place_ = 0;
};

}  // namespace

std::vector<Token> tokenise(std::string_view formula) {
  Scanner scanner(formula);
  std::vector<Token> tokens{scanner.next()};
  while (tokens.back().kind != Token::Kind::end) tokens.push_back(scanner.next());
  return tokens;
}

void syntax_error(std::string_view formula, std::size_t place, std::string_view problem) {
  constexpr std::size_t shown = 60;
  std::size_t begin = place > shown ? place - shown : 0;
  while (begin < place && continues_character(formula[begin])) ++begin;
  while (place < formula.size() && continues_character(formula[place])) ++place;
  std::string excerpt(formula.substr(begin, place - begin));
  std::replace_if(excerpt.begin(), excerpt.end(), [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  throw InputError(
      fmt::format("The formula cannot be read at the end of '{}{}': {}.", begin > 0 ? "..." : "", excerpt, problem));
}

}  // namespace ergmpi
