#pragma once

#include <optional>

#include "engine/network/graph.hpp"
#include "engine/sampling/dice.hpp"

namespace ergmpi {

/// The dyad between the ends of a two-path, whatever the directions along it: from a uniform end of the tie, along a
/// uniform other tie of its other end. Nothing if that leads nowhere.
inline std::optional<Dyad> two_path_from(const Graph& graph, Dyad tie, Digits digits) {
  const std::uint32_t from_head = digits.below(2);
  const Actor start = tie.tail ^ ((tie.tail ^ tie.head) & -from_head);
  const Actor middle = tie.tail ^ tie.head ^ start;

  const auto near_side = static_cast<Side>(1 - from_head);  // the middle actor's list that holds the start
  const auto near = graph.neighbours(middle, near_side);
  const auto far = graph.shape().directed ? graph.neighbours(middle, opposite(near_side)) : std::span<const Actor>();
  const std::size_t choices = far.size() + near.size() - 1;
  if (choices == 0) return std::nullopt;
  const std::uint32_t choice = digits.below(choices);
  const bool is_far = choice < far.size();
  Actor end = *(is_far ? far.data() + choice : near.data() + (choice - far.size()));
  if (end == start) {
    if (is_far) return std::nullopt;
    end = near.back();
  }
  return graph.shape().dyad(start, end);
}

/// From a uniform tie.
inline std::optional<Dyad> draw_two_path(const Graph& graph, Random& random) {
  if (graph.tie_count() == 0) return std::nullopt;
  Digits digits(random);
  const Dyad tie = graph.ties()[digits.below(graph.tie_count())];
  return two_path_from(graph, tie, digits);
}

/// Of drawing that dyad, which must be untied.
inline double two_path_probability(const Graph& graph, Dyad dyad) {
  double sum = 0;
  if (!graph.shape().directed) {
    for (const Actor middle : graph.neighbours(dyad.tail)) {
      if (graph.has({middle, dyad.head})) sum += 2.0 / (graph.degree(middle) - 1);
    }
  }
  for (const Side side : {Side::out, Side::in}) {
    for (const Actor middle : graph.shape().directed ? graph.neighbours(dyad.tail, side) : std::span<const Actor>()) {
      if (middle == dyad.head) continue;
      const int onward =
          static_cast<int>(graph.has({middle, dyad.head})) + static_cast<int>(graph.has({dyad.head, middle}));
      if (onward > 0) sum += onward / (graph.degree(middle, Side::out) + graph.degree(middle, Side::in) - 1.0);
    }
  }
  return sum == 0 ? 0 : sum / (2.0 * graph.tie_count());
}

}  // namespace ergmpi
