#include "io/plot/graph_panel.hpp"

#include <algorithm>
#include <array>

#include "io/plot/graph_layout.hpp"
#include "io/text/printable.hpp"

namespace ergmpi::plot {
namespace {

constexpr double longest_label = 110;

/// In pixels. The drawing may be stretched by half to fill its frame.
std::vector<Point> fitted(std::vector<Point> places, const Frame& frame, double margin) {
  Range across;
  Range down;
  for (const Point place : places) {
    across.include(place.x);
    down.include(place.y);
  }
  const double fills_width = (frame.right - frame.left - (2 * margin)) / std::max(across.high - across.low, 1.0);
  const double fills_height = (frame.bottom - frame.top - (2 * margin)) / std::max(down.high - down.low, 1.0);
  const Point zoom{std::min(fills_width, 1.5 * fills_height), std::min(fills_height, 1.5 * fills_width)};
  for (Point& place : places) {
    place = {((frame.left + frame.right) / 2) + (zoom.x * (place.x - ((across.low + across.high) / 2))),
             ((frame.top + frame.bottom) / 2) + (zoom.y * (place.y - ((down.low + down.high) / 2)))};
  }
  return places;
}

void add_arrowhead(Path& path, Span tie, double radius) {
  const double length = std::hypot(tie.to.x - tie.from.x, tie.to.y - tie.from.y);
  if (length < 3 * radius) return;
  const Point along{(tie.to.x - tie.from.x) / length, (tie.to.y - tie.from.y) / length};
  const auto at = [&](double back, double aside) {
    return Point{tie.to.x - (radius * ((back * along.x) + (aside * along.y))),
                 tie.to.y - (radius * ((back * along.y) - (aside * along.x)))};
  };
  path.move(at(1.1, 0)).line(at(2.4, 0.45)).line(at(2.4, -0.45)).close();
}

Markup draw_ties(const std::vector<Dyad>& ties, const std::vector<Point>& places, bool directed, double radius,
                 double area) {
  constexpr std::size_t together = 200;  // one path does not darken where it crosses itself, but two do
  double length = 1;
  for (const auto [tail, head] : ties)
    length += std::hypot(places[tail].x - places[head].x, places[tail].y - places[head].y);
  const double strength = std::clamp(std::sqrt(area / length) / 6, 0.12, 0.9);  // the same ink, however many share it
  const bool arrows = directed && strength > 0.6;
  Markup drawing;
  Path heads;
  for (std::size_t first = 0; first < ties.size(); first += together) {
    Path lines;
    for (const Dyad tie : std::span(ties).subspan(first, std::min(together, ties.size() - first))) {
      lines.segment({places[tie.tail], places[tie.head]});
      if (arrows) add_arrowhead(heads, {places[tie.tail], places[tie.head]}, radius);
    }
    drawing += lines.drawn(pen(grey, 0.3 + (0.8 * strength), strength));
  }
  return drawing + heads.drawn(paint(grey));
}

/// Above, below, right and left of each node, starting with the side that its ties cross least.
std::vector<std::array<Point, 4>> label_sides(const std::vector<Point>& places, const std::vector<Dyad>& ties) {
  constexpr std::array<Point, 4> sides{{{0, -1}, {0, 1}, {1, 0}, {-1, 0}}};
  std::vector<std::array<std::pair<int, std::size_t>, 4>> crossings(places.size(), {{{0, 0}, {0, 1}, {0, 2}, {0, 3}}});
  for (const Dyad tie : ties) {
    for (const auto [from, to] : {tie, tie.reversed()}) {
      const Point way{places[to].x - places[from].x, places[to].y - places[from].y};
      for (auto& [count, side] : crossings[from]) {  // a label is wide, so it meets more ties above or below
        const double least = std::hypot(way.x, way.y) * (side < 2 ? 0.25 : 0.7);
        count += (way.x * sides.at(side).x) + (way.y * sides.at(side).y) > least ? 1 : 0;
      }
    }
  }
  std::vector<std::array<Point, 4>> ranked(places.size());
  for (std::size_t node = 0; node < places.size(); ++node) {
    std::ranges::sort(crossings[node]);
    std::ranges::transform(crossings[node], ranked[node].begin(), [&](auto side) { return sides.at(side.second); });
  }
  return ranked;
}

/// Each goes on the first side of its node where it covers no node and no other label.
Markup draw_labels(const std::vector<Node>& nodes, const std::vector<Point>& places, const std::vector<Dyad>& ties,
                   double radius, const Frame& frame) {
  const auto around = [](Point centre, Point half) {
    return Span{{centre.x - half.x, centre.y - half.y}, {centre.x + half.x, centre.y + half.y}};
  };
  std::vector<Span> taken;
  taken.reserve(2 * places.size());
  for (const Point place : places) taken.push_back(around(place, {radius, radius}));
  const auto is_free = [&](Span box) {
    return box.from.x >= frame.left && box.to.x <= frame.right && std::ranges::none_of(taken, [&](Span other) {
             return box.from.x < other.to.x && other.from.x < box.to.x && box.from.y < other.to.y &&
                    other.from.y < box.to.y;
           });
  };
  const auto sides = label_sides(places, ties);
  Markup drawing;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Point half{(std::min(text_width(printable(nodes[index].label)), longest_label) / 2) + 1, font_size * 0.6};
    for (const Point side : sides[index]) {
      const Point centre{places[index].x + (side.x * (radius + 1 + half.x)),
                         places[index].y + (side.y * (radius + 1 + half.y))};
      if (!is_free(around(centre, half))) continue;
      taken.push_back(around(centre, half));
      drawing += text_at(centre, nodes[index].label, {.halo = true, .room = longest_label});
      break;
    }
  }
  return drawing;
}

}  // namespace

Panel graph_panel(std::string title, std::vector<Node> nodes, std::vector<Dyad> ties, bool directed, double aspect) {
  Graph graph(Shape{static_cast<Actor>(nodes.size())});
  for (const Dyad tie : ties) {
    if (!graph.has(tie)) graph.add(graph.shape().dyad(tie.tail, tie.head));
  }
  Panel panel(std::move(title), {"", Axis::Kind::hidden}, {"", Axis::Kind::hidden});
  panel.add([nodes = std::move(nodes), ties = std::move(ties), directed,
             layout = lay_out(graph, aspect)](const Frame& frame) {
    const double area = (frame.right - frame.left) * (frame.bottom - frame.top);
    const double elbow_room = std::sqrt(area / static_cast<double>(nodes.size() + 1));
    const double radius = std::clamp(elbow_room / 10, 2.0, 5.5);
    const bool labelled = elbow_room > 80;
    const std::vector<Point> places = fitted(layout, frame, radius + (labelled ? 16 : 2));
    Markup drawing = draw_ties(ties, places, directed, radius, area);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      const auto& [label, colour, symbol] = nodes[index];
      drawing += Path().symbol(symbol, places[index], radius).drawn(outlined(colour, white, radius / 6), label);
    }
    return labelled ? drawing + draw_labels(nodes, places, ties, radius, frame) : drawing;
  });
  return panel;
}

}  // namespace ergmpi::plot
