#include "io/plot/graph_layout.hpp"

#include <algorithm>
#include <utility>

#include "engine/support/random.hpp"
#include "io/plot/scale.hpp"

namespace ergmpi::plot {
namespace {

struct Spring {
  Actor one;
  Actor other;
  float length;
};

struct Component {
  std::vector<Actor> actors;
  double width = 0;
  double height = 0;
};

/// One between every two actors, as long as their shortest path, in random order.
std::vector<Spring> springs_within(const Graph& graph, const std::vector<Actor>& actors, Random& random) {
  std::vector<Spring> springs;
  std::vector<float> distance(graph.shape().actors);
  std::vector<Actor> queue;
  for (const Actor source : actors) {
    for (const Actor actor : actors) distance[actor] = -1;
    distance[source] = 0;
    queue.assign(1, source);
    for (std::size_t next = 0; next < queue.size() && queue.size() < actors.size(); ++next) {
      for (const Actor other : graph.neighbours(queue[next])) {
        if (distance[other] >= 0) continue;
        distance[other] = distance[queue[next]] + 1;
        queue.push_back(other);
        if (other > source) springs.push_back({source, other, distance[other]});
      }
    }
  }
  for (std::size_t left = springs.size(); left > 1; --left) std::swap(springs[left - 1], springs[random.below(left)]);
  return springs;
}

/// Minimises stress by stochastic gradient descent (Zheng, Pawar and Goodman 2019).
void relax(const std::vector<Spring>& springs, std::vector<Point>& places) {
  const int rounds = springs.size() > 200'000 ? 12 : 50;
  double longest = 1;
  for (const Spring& spring : springs) longest = std::max<double>(longest, spring.length);
  for (int round = 0; round < rounds; ++round) {
    const double rate = longest * longest * std::pow(0.03 / (longest * longest), round / (rounds - 1.0));
    for (const auto& [one, other, length] : springs) {
      Point& a = places[one];
      Point& b = places[other];
      const Point gap{a.x - b.x, a.y - b.y};
      const double apart = std::sqrt((gap.x * gap.x) + (gap.y * gap.y)) + 1e-9;
      const double pull = std::min(rate / (length * length), 1.0) * (apart - length) / (2 * apart);
      a = {a.x - (pull * gap.x), a.y - (pull * gap.y)};
      b = {b.x + (pull * gap.x), b.y + (pull * gap.y)};
    }
  }
}

/// Turns the component so that its long axis lies flat, with its corner at the origin.
void lay_flat(Component& component, std::vector<Point>& places) {
  Point mean;
  const auto count = static_cast<double>(component.actors.size());
  for (const Actor actor : component.actors)
    mean = {mean.x + (places[actor].x / count), mean.y + (places[actor].y / count)};
  Point moments;  // Σ (x + iy)², whose angle is twice that of the long axis
  for (const Actor actor : component.actors) {
    const Point off{places[actor].x - mean.x, places[actor].y - mean.y};
    moments = {moments.x + (off.x * off.x) - (off.y * off.y), moments.y + (2 * off.x * off.y)};
  }
  const double angle = std::atan2(moments.y, moments.x) / 2;
  Range across;
  Range down;
  for (const Actor actor : component.actors) {
    const auto [x, y] = places[actor];
    places[actor] = {(x * std::cos(angle)) + (y * std::sin(angle)), (y * std::cos(angle)) - (x * std::sin(angle))};
    across.include(places[actor].x);
    down.include(places[actor].y);
  }
  // A dense component is a few ties across, however many actors it has, and so needs more than its share of the page.
  const double area = (across.high - across.low + 1) * (down.high - down.low + 1);
  const double zoom = std::max(1.0, std::sqrt(count / area));
  for (const Actor actor : component.actors)
    places[actor] = {zoom * (places[actor].x - across.low), zoom * (places[actor].y - down.low)};
  component.width = zoom * (across.high - across.low);
  component.height = zoom * (down.high - down.low);
}

/// Fills shelves from the left, with the lower components stacked in what the highest leaves free.
void pack(const std::vector<Component>& components, double aspect, std::vector<Point>& places) {
  constexpr double gap = 0.8;
  double area = 0;
  double width = 0;
  for (const Component& component : components) {
    area += (component.width + gap) * (component.height + gap);
    width = std::max(width, component.width);
  }
  width = std::max(width, std::sqrt(1.1 * area * aspect));
  struct Shelf {
    double left, top, bottom;
  };
  std::vector<Shelf> shelves{{0, 0, 1e300}};  // the free corners; the last is tried first
  for (const Component& component : components) {
    const auto fits = [&](const Shelf& shelf) {
      return shelf.left + component.width <= width && shelf.top + component.height <= shelf.bottom + 0.02;
    };
    Shelf& shelf = *std::find_if(shelves.rbegin(), shelves.rend(), fits);
    for (const Actor actor : component.actors)
      places[actor] = {places[actor].x + shelf.left, places[actor].y + shelf.top};
    const Shelf beside{shelf.left + component.width + gap, shelf.top, shelf.top + component.height};
    shelf.top = beside.bottom + gap;
    shelves.push_back(beside);
  }
}

}  // namespace

std::vector<Actor> breadth_first(const Graph& graph, Actor start, std::vector<bool>& seen) {
  if (seen[start]) return {};
  seen[start] = true;
  std::vector<Actor> reached{start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Actor other : graph.neighbours(reached[next])) {
      if (!seen[other]) reached.push_back(other);
      seen[other] = true;
    }
  }
  return reached;
}

std::vector<Point> lay_out(const Graph& graph, double aspect) {
  Random random(Seed{}.then("layout"));
  std::vector<Point> places(graph.shape().actors);
  for (Point& place : places) place = {random.uniform(), random.uniform()};
  std::vector<Component> components;
  std::vector<bool> seen(places.size());
  for (Actor actor = 0; actor < places.size(); ++actor) {
    if (seen[actor]) continue;
    Component& component = components.emplace_back(Component{breadth_first(graph, actor, seen)});
    relax(springs_within(graph, component.actors, random), places);
    lay_flat(component, places);
  }
  std::ranges::stable_sort(components, std::greater{}, [](const Component& component) {
    return std::pair(std::round(100 * component.height), component.actors.size());
  });
  pack(components, aspect, places);
  return places;
}

}  // namespace ergmpi::plot
