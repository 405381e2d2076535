#include "io/report/network_drawing.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

#include "io/plot/graph_layout.hpp"

namespace ergmpi {
namespace {

struct Budget {
  std::size_t actors;
  std::size_t ties;
};

struct Subgraph {
  std::vector<plot::Node> nodes;
  std::vector<Dyad> ties;
};

/// Snowballs from the actor at the 90th percentile of degree (the very first may be a hub whose neighbours would fill
/// the picture), and goes on to other components until the budget is spent.
std::vector<Actor> actors_to_draw(Actor actors, std::span<const Dyad> ties, Budget whole, Budget part) {
  std::vector<Actor> all(actors);
  std::iota(all.begin(), all.end(), 0);
  if (actors <= whole.actors && ties.size() <= whole.ties) return all;

  const Graph graph(Shape{actors}, [&] {
    std::vector<Dyad> pairs;
    for (const Dyad tie : ties) pairs.push_back(Shape{}.dyad(tie.tail, tie.head));
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    return pairs;
  }());
  std::ranges::stable_sort(all, std::greater{}, [&](Actor actor) { return graph.degree(actor); });
  std::ranges::rotate(all, all.begin() + (std::ssize(all) / 10));
  std::vector<Actor> chosen;
  std::vector<bool> seen(actors);
  std::vector<bool> taken(actors);
  std::size_t ties_within = 0;
  for (const Actor start : all) {
    for (const Actor actor : plot::breadth_first(graph, start, seen)) {
      ties_within += std::ranges::count_if(graph.neighbours(actor), [&](Actor other) { return taken[other]; });
      if (chosen.size() == part.actors || ties_within > part.ties) return chosen;
      chosen.push_back(actor);
      taken[actor] = true;
    }
  }
  return chosen;
}

/// All of a network that is within the `whole` budget, and else a `part`.
Subgraph part_to_draw(Actor actors, std::span<const Dyad> ties, Budget whole, Budget part, const auto& node_of) {
  Subgraph drawn;
  std::vector<Actor> place(actors, Graph::absent);
  for (const Actor actor : actors_to_draw(actors, ties, whole, part)) {
    place[actor] = static_cast<Actor>(drawn.nodes.size());
    drawn.nodes.push_back(node_of(actor));
  }
  for (const auto [tail, head] : ties) {
    if (std::max(place[tail], place[head]) != Graph::absent) drawn.ties.push_back({place[tail], place[head]});
  }
  return drawn;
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

plot::Node node_for(const Network& network, Actor actor, plot::Colour colour) {
  const bool second_mode = network.shape.bipartite() && actor >= network.shape.first_mode;
  return {network.labels[actor], colour, second_mode ? plot::Symbol::square : plot::Symbol::circle};
}

plot::Panel small_graph_panel(const std::string& title, const std::vector<plot::Node>& nodes,
                              std::span<const Dyad> ties, bool directed) {
  constexpr Budget budget{200, 2000};
  const Subgraph drawn =
      part_to_draw(static_cast<Actor>(nodes.size()), ties, budget, budget, [&](Actor actor) { return nodes[actor]; });
  const std::string part = fmt::format(" ({} of {} actors)", drawn.nodes.size(), nodes.size());
  return plot::graph_panel(drawn.nodes.size() < nodes.size() ? title + part : title, drawn.nodes, drawn.ties, directed,
                           1.3);
}

NetworkDrawing draw_network(const Network& network, std::span<const Dyad> ties, const Colouring& colouring) {
  const Shape& shape = network.shape;
  auto [nodes, links] = part_to_draw(shape.actors, ties, {2000, 20'000}, {600, 4000},
                                     [&](Actor actor) { return node_for(network, actor, colouring.colour(actor)); });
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
