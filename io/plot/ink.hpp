#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "io/plot/markup.hpp"

namespace ergmpi::plot {

/// 0xRRGGBB
using Colour = std::uint32_t;

inline constexpr Colour black = 0x1a1a1a;
inline constexpr Colour grey = 0x767676;
inline constexpr Colour silver = 0xbdbdbd;
inline constexpr Colour mist = 0xebebeb;
inline constexpr Colour white = 0xffffff;
inline constexpr Colour blue = 0x0072b2;
inline constexpr Colour pale_blue = 0xc6deed;
inline constexpr Colour vermilion = 0xd55e00;

inline constexpr std::size_t distinct_colours = 10;
/// Okabe and Ito's colours, which people with colour blindness can tell apart, and then three more. They repeat.
Colour category_colour(std::size_t index);
/// For a share from 0 to 1. Lightness falls steadily, so that it reads in grey too.
Colour ramp_colour(double share);

/// How a mark is drawn.
struct Ink {
  std::optional<Colour> stroke;
  std::optional<Colour> fill;
  double width = 1;
  double opacity = 1;
  bool dashed = false;

  [[nodiscard]] Properties properties() const;
};

constexpr Ink pen(Colour colour, double width = 1, double opacity = 1) { return {colour, {}, width, opacity}; }
constexpr Ink dashes(Colour colour, double width = 1) { return {colour, {}, width, 1, true}; }
constexpr Ink paint(Colour colour, double opacity = 1) { return {{}, colour, 1, opacity}; }
constexpr Ink outlined(Colour fill, Colour stroke, double width = 1) { return {stroke, fill, width}; }

std::string colour_text(Colour colour);

}  // namespace ergmpi::plot
