#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace ergmpi {

using Actor = std::uint32_t;

/// A pair of distinct actors. In an undirected network the lower one is the tail.
struct Dyad {
  Actor tail;
  Actor head;

  [[nodiscard]] Dyad reversed() const { return {head, tail}; }
  auto operator<=>(const Dyad&) const = default;
  void serialize(auto& archive) { archive(tail, head); }
};

/// Which dyads exist. A two-mode network is undirected and lists its first mode first, so tails are of that mode.
struct Shape {
  Actor actors = 0;
  bool directed = false;
  Actor first_mode = 0;  ///< how many actors are of the first mode; 0 in a one-mode network

  [[nodiscard]] bool bipartite() const { return first_mode > 0; }
  /// The dyad from `a` to `b`, in its canonical order.
  [[nodiscard]] Dyad dyad(Actor a, Actor b) const {
    return directed ? Dyad{a, b} : Dyad{std::min(a, b), std::max(a, b)};
  }
  [[nodiscard]] bool can_tie(Actor a, Actor b) const {
    return bipartite() ? (a < first_mode) != (b < first_mode) : a != b;
  }
  [[nodiscard]] std::uint64_t dyad_count() const {
    const std::uint64_t n = actors;
    return bipartite() ? first_mode * (n - first_mode) : n * (n - 1) / (directed ? 1 : 2);
  }

  bool operator==(const Shape&) const = default;
  void serialize(auto& archive) { archive(actors, directed, first_mode); }
};

}  // namespace ergmpi
