#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string>

#include "io/plot/ink.hpp"

// SVG's shapes and text, in pixels.

namespace ergmpi::plot {

struct Point {
  double x = 0;
  double y = 0;

  [[nodiscard]] bool finite() const { return std::isfinite(x) && std::isfinite(y); }
};

/// The ends of a line, or opposite corners of a box.
struct Span {
  Point from;
  Point to;
};

enum class Symbol : std::uint8_t { circle, square, cross };

/// Any number of shapes in one ink, as one element.
class Path {
 public:
  Path& move(Point to) { return add('M', to); }
  Path& line(Point to) { return add('L', to); }
  Path& segment(Span span) { return move(span.from).line(span.to); }
  Path& close();
  Path& box(Span corners);
  Path& symbol(Symbol kind, Point centre, double radius);

  /// A browser shows the `tip` when the pointer rests on the path.
  [[nodiscard]] Markup drawn(const Ink& ink, std::string_view tip = {}) const;

 private:
  Path& add(char command, Point to);

  std::string data_;
};

inline constexpr double font_size = 11;

enum class Anchor : std::uint8_t { start, middle, end };

struct Lettering {
  Anchor anchor = Anchor::middle;
  bool bold = false;
  bool upright = false;  ///< reading upwards
  bool halo = false;     ///< a white edge, for text over marks
  double room = 1e9;     ///< longer text loses its middle, and is whole in its tip
};

/// An estimate, for Helvetica and its like.
double text_width(std::string_view text);
/// One line, whose letters are centred on the height of `at`.
Markup text_at(Point at, std::string_view text, const Lettering& lettering = {});

}  // namespace ergmpi::plot
