#include "io/plot/shapes.hpp"

#include <array>
#include <fmt/format.h>

#include "io/text/printable.hpp"

namespace ergmpi::plot {
namespace {

bool continues_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; }

/// In ems, counted at a letter's first byte.
double letter_width(char byte) {
  if (continues_letter(byte)) return 0;
  if (static_cast<unsigned char>(byte) >= 0xe3) return 1;  // East Asian scripts and emoji
  if (std::string_view(" .,:;!'|/()[]-fijlrtI").find(byte) != std::string_view::npos) return 0.3;
  if (std::string_view("mwMW%@").find(byte) != std::string_view::npos) return 0.88;
  return byte >= 'A' && byte <= 'Z' ? 0.7 : 0.57;
}

/// Statistics' names differ most at their ends, so both are kept.
std::string shortened(std::string_view text, double room) {
  if (text_width(text) <= room + 0.01) return std::string(text);
  const double half = ((room / font_size) - 1) / 2;
  std::size_t head = 0;
  for (double used = 0; (used += letter_width(text[head])) <= half;) ++head;
  std::size_t tail = text.size();
  for (double used = 0; (used += letter_width(text[tail - 1])) <= half;) --tail;
  while (tail < text.size() && continues_letter(text[tail])) ++tail;
  return fmt::format("{}…{}", text.substr(0, head), text.substr(tail));
}

Markup tip_of(std::string_view tip) { return tip.empty() ? Markup() : Markup::element("title", {}, tip); }

}  // namespace

Path& Path::add(char command, Point to) {
  data_ += fmt::format("{}{} {}", command, length_text(to.x), length_text(to.y));
  return *this;
}

Path& Path::close() {
  data_ += 'z';
  return *this;
}

Path& Path::box(Span corners) {
  const auto [from, to] = corners;
  move(from);
  data_ += fmt::format("H{}V{}H{}", length_text(to.x), length_text(to.y), length_text(from.x));
  return close();
}

Path& Path::symbol(Symbol kind, Point centre, double radius) {
  const auto corner = [&](double right, double down) {
    return Point{centre.x + (0.88 * radius * right), centre.y + (0.88 * radius * down)};
  };
  if (kind == Symbol::square) return box({corner(-1, -1), corner(1, 1)});
  if (kind == Symbol::cross) return segment({corner(-1, -1), corner(1, 1)}).segment({corner(-1, 1), corner(1, -1)});
  const double rounded = std::round(10 * radius) / 10;
  move({centre.x - rounded, centre.y});
  data_ += fmt::format("a{0} {0} 0 1 0 {1} 0a{0} {0} 0 1 0-{1} 0z", length_text(rounded), length_text(2 * rounded));
  return *this;
}

Markup Path::drawn(const Ink& ink, std::string_view tip) const {
  if (data_.empty()) return {};
  Properties properties = ink.properties();
  properties.emplace_back(Literal("d"), data_);
  return Markup::element("path", properties, tip_of(tip));
}

double text_width(std::string_view text) {
  double ems = 0;
  for (const char byte : text) ems += letter_width(byte);
  return ems * font_size;
}

Markup text_at(Point at, std::string_view text, const Lettering& lettering) {
  if (text.empty()) return {};
  constexpr std::array anchors{"start", "middle", "end"};
  constexpr double to_baseline = 0.35 * font_size;
  Properties properties{
      {"x", at.x}, {"y", at.y + to_baseline}, {"text-anchor", anchors.at(static_cast<std::size_t>(lettering.anchor))}};
  if (lettering.bold) properties.emplace_back(Literal("font-weight"), "bold");
  if (lettering.upright) {
    properties.emplace_back(Literal("transform"),
                            fmt::format("rotate(-90 {} {})", length_text(at.x), length_text(at.y)));
  }
  const std::string whole = printable(text);
  const std::string shown = shortened(whole, lettering.room / (lettering.bold ? 1.1 : 1));
  Markup behind;
  if (lettering.halo) {  // a copy, because drawing programs ignore paint-order
    Properties halo = properties;
    halo.insert(halo.end(), {{"fill", "white"}, {"stroke", "white"}, {"stroke-width", 2.5}, {"aria-hidden", "true"}});
    behind = Markup::element("text", halo, shown);
  }
  return behind + Markup::element("text", properties, tip_of(shown == whole ? "" : whole) + shown);
}

}  // namespace ergmpi::plot
