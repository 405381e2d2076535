#include "io/plot/ink.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>

namespace ergmpi::plot {

Colour category_colour(std::size_t index) {
  constexpr std::array<Colour, distinct_colours> colours{blue,      0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9,
                                                         vermilion, 0xf0e442, 0x332288, 0x8c6d31, 0x444444};
  return colours.at(index % colours.size());
}

Colour ramp_colour(double share) {
  constexpr std::array<Colour, 5> stops{0xfbf7d5, 0xa9dab4, 0x46aebf, 0x2663a6, 0x14204f};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  Colour colour = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const auto channel = [&](std::size_t stop) { return static_cast<double>((stops.at(stop) >> shift) & 0xffU); };
    const double mixed = std::lerp(channel(below), channel(below + 1), place - static_cast<double>(below));
    colour |= static_cast<Colour>(std::lround(mixed)) << shift;
  }
  return colour;
}

std::string colour_text(Colour colour) { return fmt::format("#{:06x}", colour); }

Properties Ink::properties() const {
  Properties list{{"fill", fill ? colour_text(*fill) : "none"}};
  if (stroke) list.insert(list.end(), {{"stroke", colour_text(*stroke)}, {"stroke-width", width}});
  if (dashed) list.emplace_back(Literal("stroke-dasharray"), "4 3");
  if (opacity < 1) list.emplace_back(Literal("opacity"), fmt::format("{:.2f}", opacity));
  return list;
}

}  // namespace ergmpi::plot
