#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/network/graph.hpp"
#include "engine/network/network.hpp"

namespace ergmpi {

/// Dyads that are free or fixed by the blocks of their ends.
struct BlockRule {
  std::vector<std::uint32_t> block;  ///< of each actor
  std::uint32_t blocks = 0;
  std::vector<bool> free;  ///< by (tail's block, head's block); empty if only the dyads within a block are free

  [[nodiscard]] bool allows(Dyad dyad) const {
    const std::uint32_t from = block[dyad.tail];
    const std::uint32_t to = block[dyad.head];
    return free.empty() ? from == to : free[(std::size_t{from} * blocks) + to];
  }
};

/// The sample space: the networks that agree with the observed one in all of these respects.
struct Constraints {
  std::vector<BlockRule> block_rules;
  std::vector<Dyad> fixed;                ///< sorted; these keep their observed value
  std::optional<std::vector<Dyad>> only;  ///< sorted; all others keep their observed value

  bool fixed_tie_count = false;  ///< outright or through the degrees; no single toggle is then allowed
  /// Bounds on each actor's degree; empty if there are none. A fixed degree has equal bounds.
  struct DegreeBounds {
    std::vector<std::uint32_t> least;
    std::vector<std::uint32_t> most;

    [[nodiscard]] bool empty() const { return least.empty(); }
    [[nodiscard]] bool hold(Actor actor, std::uint32_t degree) const {
      return empty() || (degree >= least[actor] && degree <= most[actor]);
    }
    [[nodiscard]] bool permit(Actor actor, std::uint32_t degree, bool losing_tie) const {
      return empty() || (losing_tie ? degree > least[actor] : degree < most[actor]);
    }
  };
  DegreeBounds out_degrees;  ///< the degrees, if undirected
  DegreeBounds in_degrees;

  [[nodiscard]] bool bounds_degrees() const { return !out_degrees.empty() || !in_degrees.empty(); }
  /// Whether one dyad's freedom depends on the others' values.
  [[nodiscard]] bool dyad_dependent() const { return fixed_tie_count || bounds_degrees(); }
  [[nodiscard]] const DegreeBounds& bounds_on(const Shape& shape, Side side) const {
    return shape.directed && side == Side::in ? in_degrees : out_degrees;
  }
  /// Whether every tail's degree is fixed, or every head's.
  [[nodiscard]] bool fixes_degrees(const Shape& shape, Side side) const;
  [[nodiscard]] bool blocks_allow(Dyad dyad) const {
    return std::all_of(block_rules.begin(), block_rules.end(),
                       [&](const BlockRule& rule) { return rule.allows(dyad); });
  }
  /// Whether the dyad's ends are within their degree bounds.
  [[nodiscard]] bool degrees_hold(const Graph& graph, Dyad dyad) const {
    return out_degrees.hold(dyad.tail, graph.degree(dyad.tail, Side::out)) &&
           bounds_on(graph.shape(), Side::in).hold(dyad.head, graph.degree(dyad.head, Side::in));
  }
  /// Whether toggling the dyad keeps them so.
  [[nodiscard]] bool degrees_permit(const Graph& graph, Dyad dyad, bool tied) const {
    return out_degrees.permit(dyad.tail, graph.degree(dyad.tail, Side::out), tied) &&
           bounds_on(graph.shape(), Side::in).permit(dyad.head, graph.degree(dyad.head, Side::in), tied);
  }
  /// Whether the canonical dyad may differ from its observed value.
  [[nodiscard]] bool is_free(Dyad dyad) const {
    return blocks_allow(dyad) && !std::binary_search(fixed.begin(), fixed.end(), dyad) &&
           (!only || std::binary_search(only->begin(), only->end(), dyad));
  }
};

/// Reads statnet's constraint formula, which may be empty. Throws an InputError if the network breaks it.
Constraints build_constraints(std::string_view formula, const Network& network);

}  // namespace ergmpi
