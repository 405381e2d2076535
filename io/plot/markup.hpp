#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ergmpi::plot {

/// Text that is in the program's source, so it cannot be a user's.
struct Literal {
  consteval Literal(const char* source) : text(source) {}

  std::string_view text;
};

/// An element's attribute. The value is escaped when it is written.
struct Property {
  Property(Literal key, std::string_view text) : name(key.text), value(text) {}
  Property(Literal key, double length);

  std::string_view name;
  std::string value;
};
using Properties = std::vector<Property>;

/// Well-formed HTML or SVG. A string becomes markup only by being escaped, and tags only come from literals, so a
/// user's label always stays text.
class Markup {
 public:
  Markup() = default;
  Markup(std::string_view text);
  Markup(const std::string& text) : Markup(std::string_view(text)) {}
  Markup(const char* text) : Markup(std::string_view(text)) {}

  static Markup verbatim(Literal source);
  static Markup element(Literal tag, const Properties& properties, const Markup& content = {});

  Markup& operator+=(const Markup& more);
  friend Markup operator+(Markup first, const Markup& second) { return std::move(first += second); }

  [[nodiscard]] const std::string& source() const { return source_; }

 private:
  std::string source_;
};

/// To a tenth of a pixel.
std::string length_text(double pixels);

}  // namespace ergmpi::plot
