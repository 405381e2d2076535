#include "io/plot/markup.hpp"

#include <cmath>
#include <fmt/format.h>

#include "io/text/printable.hpp"

namespace ergmpi::plot {

Property::Property(Literal key, double length) : name(key.text), value(length_text(length)) {}

Markup::Markup(std::string_view text) {
  for (const char letter : printable_lines(text)) {  // XML has no way to write most control characters
    switch (letter) {
      case '&':
        source_ += "&amp;";
        break;
      case '<':
        source_ += "&lt;";
        break;
      case '>':
        source_ += "&gt;";
        break;
      case '"':
        source_ += "&quot;";
        break;
      default:
        source_ += letter;
    }
  }
}

Markup Markup::verbatim(Literal source) {
  Markup markup;
  markup.source_ = source.text;
  return markup;
}

Markup Markup::element(Literal tag, const Properties& properties, const Markup& content) {
  Markup markup;
  markup.source_ = fmt::format("<{}", tag.text);
  for (const auto& [name, value] : properties) markup.source_ += fmt::format(" {}=\"{}\"", name, Markup(value).source_);
  markup.source_ += fmt::format(">{}</{}>", content.source_, tag.text);
  return markup;
}

Markup& Markup::operator+=(const Markup& more) {
  source_ += more.source_;
  return *this;
}

std::string length_text(double pixels) { return fmt::format("{}", (std::round(10 * pixels) / 10) + 0.0); }

}  // namespace ergmpi::plot
