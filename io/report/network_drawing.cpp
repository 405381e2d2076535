#include "io/report/network_drawing.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

#include "io/plot/graph_layout.hpp"
#include "io/plot/graph_panel.hpp"

namespace ergmpi {
namespace {

struct Budget {
  std::size_t actors;
  std::size_t ties;
};
constexpr Budget whole_network{2000, 17'000};
constexpr Budget part_of_network{600, 4000};

/// Snowballs from the actor at the 90th percentile of degree (the very first may be a hub whose neighbours would fill
/// the picture), and goes on to other components until the budget is spent.
std::vector<Actor> actors_to_draw(const Shape& shape, std::span<const Dyad> ties) {
  std::vector<Actor> all(shape.actors);
  std::iota(all.begin(), all.end(), 0);
  if (shape.actors <= whole_network.actors && ties.size() <= whole_network.ties) return all;

  const Graph graph(Shape{shape.actors}, [&] {
    std::vector<Dyad> pairs;
    for (const Dyad tie : ties) pairs.push_back(Shape{}.dyad(tie.tail, tie.head));
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
  }());
  std::ranges::stable_sort(all, std::greater{}, [&](Actor actor) { return graph.degree(actor); });
  std::ranges::rotate(all, all.begin() + (std::ssize(all) / 10));
  std::vector<Actor> chosen;
  std::vector<bool> seen(shape.actors);
  std::vector<bool> taken(shape.actors);
  std::size_t ties_within = 0;
  for (const Actor start : all) {
    for (const Actor actor : plot::breadth_first(graph, start, seen)) {
      ties_within += std::ranges::count_if(graph.neighbours(actor), [&](Actor other) { return taken[other]; });
      if (chosen.size() == part_of_network.actors || ties_within > part_of_network.ties) return chosen;
      chosen.push_back(actor);
      taken[actor] = true;
    }
  }
  return chosen;
}

}  // namespace

plot::Colour Colouring::colour(Actor actor) const {
  if (group_of.empty()) return plot::blue;
  return group_of[actor] == none ? plot::silver : plot::category_colour(group_of[actor]);
}

void Colouring::explain(plot::Figure& figure) const {
  for (std::size_t group = 0; group < groups.size(); ++group) {
    figure.explain(groups[group], plot::paint(plot::category_colour(group)), plot::Symbol::circle);
  }
  if (std::ranges::count(group_of, none) > 0) figure.explain("none", plot::paint(plot::silver), plot::Symbol::circle);
}

NetworkDrawing draw_network(const Network& network, std::span<const Dyad> ties, const Colouring& colouring) {
  const Shape& shape = network.shape;
  std::vector<plot::Node> nodes;
  std::vector<Actor> node_of(shape.actors, Graph::absent);
  for (const Actor actor : actors_to_draw(shape, ties)) {
    node_of[actor] = static_cast<Actor>(nodes.size());
    const bool second_mode = shape.bipartite() && actor >= shape.first_mode;
    nodes.push_back(
        {network.labels[actor], colouring.colour(actor), second_mode ? plot::Symbol::square : plot::Symbol::circle});
  }
  std::vector<Dyad> links;
  for (const auto [tail, head] : ties) {
    if (std::max(node_of[tail], node_of[head]) != Graph::absent) links.push_back({node_of[tail], node_of[head]});
  }

  const double height = std::clamp(260 + (20 * std::sqrt(static_cast<double>(nodes.size()))), 300.0, 640.0);
  NetworkDrawing drawing{plot::Figure(1, height), shape.bipartite() ? " Squares are the second mode." : ""};
  if (nodes.size() < shape.actors) {
    drawing.remark += fmt::format(" Only a snowball sample is drawn: {} of {} actors, and the {} ties among them.",
                                  nodes.size(), shape.actors, links.size());
  }
  colouring.explain(drawing.figure);
  drawing.figure.add(
      plot::graph_panel("", std::move(nodes), std::move(links), shape.directed, plot::Figure::width / height));
  return drawing;
}

}  // namespace ergmpi
