#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ergmpi {

struct Token {
  enum class Kind : std::uint8_t { number, text, name, symbol, end };

  Kind kind = Kind::end;
  std::string content;  ///< without quotes
  double number = 0;
  std::size_t begin = 0;  ///< its place in the formula, in bytes
  std::size_t end = 0;

  [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::symbol && content == symbol; }
};

/// Whether the byte is not the first of its UTF-8 character.
inline bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; }

/// The words of a piece of R. The last is of the kind `end`.
std::vector<Token> tokenise(std::string_view formula);

/// Throws an InputError that quotes the formula up to `place`.
[[noreturn]] void syntax_error(std::string_view formula, std::size_t place, std::string_view problem);

}  // namespace ergmpi
