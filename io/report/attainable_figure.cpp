#include "io/report/attainable_figure.hpp"

#include <algorithm>
#include <set>

namespace ergmpi {
namespace {

/// One point in each cell of a mesh, so that the figure stays small.
std::vector<plot::Point> thinned_points(std::vector<plot::Point> points) {
  constexpr double mesh = 80;
  plot::Range across;
  plot::Range up;
  for (const plot::Point point : points) {
    across.include(point.x);
    up.include(point.y);
  }
  std::set<std::pair<long, long>> taken;
  std::erase_if(points, [&, x = across.opened(), y = up.opened()](plot::Point point) {
    return !taken.emplace(std::lround(mesh * x.share(point.x)), std::lround(mesh * y.share(point.y))).second;
  });
  return points;
}

}  // namespace

std::vector<plot::Point> convex_hull(std::vector<plot::Point> points) {
  std::ranges::sort(points, {}, [](plot::Point point) { return std::pair(point.x, point.y); });
  const auto turns_left = [](plot::Point a, plot::Point b, plot::Point c) {
    return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
  };
  std::vector<plot::Point> hull;
  for (int half = 0; half < 2 && !points.empty(); ++half) {  // the lower chain, and then the upper
    const std::size_t kept = hull.size();
    for (const plot::Point point : points) {
      while (hull.size() > kept + 1 && !turns_left(hull[hull.size() - 2], hull.back(), point)) hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

plot::Figure attainable_figure(const Group& attainable, std::span<const std::string> names) {
  constexpr plot::Ink hull_ink = plot::outlined(0xf0f6fa, plot::grey);
  const std::size_t rows = attainable.extent("statistics").at(0);
  const auto statistics = attainable.read<double>("statistics", rows * names.size());
  // In a projection, rows on the boundary fall among those inside.
  const bool whole = names.size() == 2 && attainable.has("on_boundary");
  const auto on_boundary = whole ? attainable.read_flags("on_boundary", rows) : std::vector<bool>(rows);

  plot::Figure figure(names.size() > 2 ? 2 : 1, names.size() > 2 ? 220 : 320);
  figure.explain("attainable", plot::paint(plot::blue), plot::Symbol::circle);
  if (whole) figure.explain("on the boundary, so with no MLE", plot::paint(plot::vermilion), plot::Symbol::square);
  figure.explain("convex hull", plot::pen(plot::grey));
  for (std::size_t other = 1; other < std::min<std::size_t>(names.size(), 5); ++other) {
    std::vector<plot::Point> all;
    std::vector<plot::Point> inside;
    std::vector<plot::Point> outermost;
    for (std::size_t row = 0; row < rows; ++row) {
      all.push_back({statistics[row * names.size()], statistics[(row * names.size()) + other]});
      (on_boundary[row] ? outermost : inside).push_back(all.back());
    }
    plot::Panel panel("", names[0], names[other]);
    panel.polygon(convex_hull(std::move(all)), hull_ink);
    panel.dots(thinned_points(std::move(inside)), plot::paint(plot::blue), rows > 500 ? 1.3 : 2.2);
    panel.dots(thinned_points(std::move(outermost)), plot::paint(plot::vermilion), 2.8, plot::Symbol::square);
    figure.add(std::move(panel));
  }
  return figure;
}

}  // namespace ergmpi
