#include "io/plot/guides.hpp"

#include <algorithm>

#include "engine/network/level_order.hpp"
#include "io/text/printable.hpp"

namespace ergmpi::plot {
namespace {

constexpr double tick_length = 4;
constexpr double label_gap = 7;    // from the axis to its labels
constexpr double title_room = 18;  // for one line of text
constexpr double longest_left = 230;
constexpr double longest_below = 110;
constexpr double bar_gap = 8;
constexpr double bar_width = 9;
constexpr Ink axis_ink = pen(grey, 0.8);

double widest(const std::vector<Tick>& ticks, double most) {
  double width = 0;
  for (const Tick& tick : ticks) width = std::max(width, text_width(printable(tick.label)));
  return std::min(width, most);
}

std::vector<Tick> side_ticks(const Axis& axis, double height) { return Scale(axis, height, 0).ticks(22, false); }

struct BottomTicks {
  std::vector<Tick> ticks;
  bool upright = false;

  [[nodiscard]] double depth() const {
    return ticks.empty() ? 0 : label_gap + (upright ? widest(ticks, longest_below) : font_size);
  }
};

/// Crowded categories are thinned if they are numbers, and else stood on end.
BottomTicks bottom_ticks(const Axis& axis, double width) {
  std::vector<Tick> ticks = Scale(axis, 0, width).ticks(38, true);
  if (axis.categories.empty()) return {ticks};
  const double needed = (widest(ticks, width) + 4) / (width / static_cast<double>(ticks.size()));
  if (needed <= 1) return {ticks};
  if (!std::ranges::all_of(ticks, [](const Tick& tick) { return parse_number(tick.label).has_value(); }))
    return {ticks, true};
  const double stride = round_step(needed);
  const auto last = static_cast<double>(ticks.size() - 1);
  const bool keep_last = ticks.back().label == "Inf";
  std::erase_if(ticks, [&](const Tick& tick) {
    if (keep_last && tick.value > last - needed) return tick.value != last;
    return std::fmod(tick.value, stride) != 0;
  });
  return {ticks};
}

Markup draw_left(const Axis& axis, const Frame& frame) {
  const double height = frame.bottom - frame.top;
  const std::vector<Tick> ticks = side_ticks(axis, height);
  const bool named = axis.kind == Axis::Kind::categories;
  Path lines;
  Path grid;
  Markup labels;
  for (const Tick& tick : ticks) {
    const double y = frame.y(tick.value);
    grid.move({frame.left, y}).line({frame.right, y});
    if (!named) lines.move({frame.left - tick_length, y}).line({frame.left, y});
    labels += text_at({frame.left - label_gap, y}, tick.label, {.anchor = Anchor::end, .room = longest_left});
  }
  if (!named && !ticks.empty()) lines.move({frame.left, frame.top}).line({frame.left, frame.bottom});
  const Point title{frame.left - label_gap - widest(ticks, longest_left) - font_size, frame.top + (height / 2)};
  return grid.drawn(pen(mist, 0.8)) + lines.drawn(axis_ink) + labels +
         text_at(title, axis.title, {.upright = true, .room = height + title_room});
}

Markup draw_bottom(const Axis& axis, const Frame& frame) {
  const double width = frame.right - frame.left;
  const BottomTicks bottom = bottom_ticks(axis, width);
  Path lines;
  Markup labels;
  if (axis.kind != Axis::Kind::hidden) lines.move({frame.left, frame.bottom}).line({frame.right, frame.bottom});
  for (const Tick& tick : bottom.ticks) {
    const double x = frame.x(tick.value);
    lines.move({x, frame.bottom}).line({x, frame.bottom + tick_length});
    labels += bottom.upright ? text_at({x, frame.bottom + label_gap}, tick.label,
                                       {.anchor = Anchor::end, .upright = true, .room = longest_below})
                             : text_at({x, frame.bottom + label_gap + (font_size / 2)}, tick.label);
  }
  const Point title{frame.left + (width / 2), frame.bottom + bottom.depth() + font_size};
  return lines.drawn(axis_ink) + labels + text_at(title, axis.title, {.room = width + title_room});
}

Markup draw_colour_bar(const Axis& axis, const Frame& frame) {
  constexpr int steps = 40;
  const double left = frame.right + bar_gap;
  const double height = frame.bottom - frame.top;
  Markup bar;
  for (int step = 0; step < steps; ++step) {  // each over the last, so that no seam shows
    const Span rest{{left, frame.top}, {left + bar_width, frame.bottom - (height * step / steps)}};
    bar += Path().box(rest).drawn(paint(ramp_colour((step + 0.5) / steps)));
  }
  const Scale scale(axis, frame.bottom, frame.top);
  for (const Tick& tick : side_ticks(axis, height)) {
    bar += text_at({left + bar_width + tick_length, scale(tick.value)}, tick.label, {.anchor = Anchor::start});
  }
  return bar;
}

}  // namespace

double room_left(const Panel& panel, double height) {
  return label_gap + widest(side_ticks(panel.y, height), longest_left) + (panel.y.title.empty() ? 4 : title_room + 2);
}

double room_right(const Panel& panel, double height) {
  if (!panel.colours) return panel.x.kind == Axis::Kind::hidden ? label_gap : title_room;
  return bar_gap + bar_width + widest(side_ticks(*panel.colours, height), longest_left) + title_room;
}

double room_above(const Panel& panel) { return label_gap + (panel.title.empty() ? 0 : title_room); }

double room_below(const Panel& panel, double width) {
  return label_gap + bottom_ticks(panel.x, width).depth() + (panel.x.title.empty() ? 0 : title_room);
}

Markup draw_panel(const Panel& panel, Point top_left, double width, double height) {
  const auto [left, top] = top_left;
  const Frame frame{
      left, top, left + width, top + height, Scale(panel.x, left, left + width), Scale(panel.y, top + height, top)};
  const Lettering heading{.anchor = Anchor::start, .bold = true, .room = width + room_right(panel, height) - label_gap};
  return text_at({left, top - 12}, panel.title, heading) + draw_left(panel.y, frame) + panel.draw(frame) +
         draw_bottom(panel.x, frame) + (panel.colours ? draw_colour_bar(*panel.colours, frame) : Markup());
}

}  // namespace ergmpi::plot
