#include "io/plot/panel.hpp"

namespace ergmpi::plot {
namespace {

/// Broken wherever a point is not finite.
Path path_through(const std::vector<Point>& points, const Frame& frame) {
  Path path;
  bool joined = false;
  for (const Point point : points) {
    if (point.finite()) joined ? path.line(frame(point)) : path.move(frame(point));
    joined = point.finite();
  }
  return path;
}

}  // namespace

void Panel::include(Point point) {
  x.range.include(point.x);
  y.range.include(point.y);
}

void Panel::keep_finite(std::vector<Point>& points) {
  std::erase_if(points, [](Point point) { return !point.finite(); });
  for (const Point point : points) include(point);
}

void Panel::keep_finite(std::vector<Span>& spans) {
  std::erase_if(spans, [](Span span) { return !span.from.finite() || !span.to.finite(); });
  for (const Span span : spans) {
    include(span.from);
    include(span.to);
  }
}

void Panel::line(std::vector<Point> points, Ink ink) {
  for (const Point point : points) include(point);
  add([points = std::move(points), ink](const Frame& frame) { return path_through(points, frame).drawn(ink); });
}

void Panel::polygon(std::vector<Point> points, Ink ink) {
  keep_finite(points);
  if (points.empty()) return;
  add([points = std::move(points), ink](const Frame& frame) { return path_through(points, frame).close().drawn(ink); });
}

void Panel::segments(std::vector<Span> spans, Ink ink) {
  keep_finite(spans);
  add([spans = std::move(spans), ink](const Frame& frame) {
    Path path;
    for (const Span span : spans) path.segment(frame(span));
    return path.drawn(ink);
  });
}

void Panel::boxes(std::vector<Span> spans, Ink ink) {
  keep_finite(spans);
  add([spans = std::move(spans), ink](const Frame& frame) {
    Path path;
    for (const Span span : spans) path.box(frame(span));
    return path.drawn(ink);
  });
}

void Panel::dots(std::vector<Point> points, Ink ink, double radius, Symbol symbol) {
  keep_finite(points);
  add([points = std::move(points), ink, radius, symbol](const Frame& frame) {
    Path path;
    for (const Point point : points) path.symbol(symbol, frame(point), radius);
    return path.drawn(ink);
  });
}

void Panel::rule_at_x(double value, Ink ink) {
  if (!std::isfinite(value)) return;
  x.range.include(value);
  add([value, ink](const Frame& frame) {
    return Path().move({frame.x(value), frame.top}).line({frame.x(value), frame.bottom}).drawn(ink);
  });
}

void Panel::rule_at_y(double value, Ink ink) {
  if (!std::isfinite(value)) return;
  y.range.include(value);
  add([value, ink](const Frame& frame) {
    return Path().move({frame.left, frame.y(value)}).line({frame.right, frame.y(value)}).drawn(ink);
  });
}

Markup Panel::draw(const Frame& frame) const {
  Markup drawing;
  for (const Mark& mark : marks_) drawing += mark(frame);
  return drawing;
}

}  // namespace ergmpi::plot
