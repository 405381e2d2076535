#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/network/graph.hpp"

// Two ways to intersect neighbourhoods, with one interface. Terms are templates over them.

namespace ergmpi {

/// One side of one actor's neighbours.
struct Neighbourhood {
  Actor actor;
  Side side = Side::out;
};

/// For graphs whose bit rows have exactly `Words` words.
template <std::uint32_t Words>
class CommonByRows {
 public:
  explicit CommonByRows(const Graph& graph) : rows_{graph.row(0, Side::out), graph.row(0, Side::in)} {}

  [[nodiscard]] std::uint32_t count(Neighbourhood a, Neighbourhood b) const {
    const std::uint64_t* first = row(a);
    const std::uint64_t* second = row(b);
    int common = 0;
#pragma GCC unroll 8
    for (std::uint32_t word = 0; word < Words; ++word) common += std::popcount(first[word] & second[word]);
    return static_cast<std::uint32_t>(common);
  }

  void for_each(Neighbourhood a, Neighbourhood b, auto visit) const {
    const std::uint64_t* first = row(a);
    const std::uint64_t* second = row(b);
    // One loop over all the words mispredicts less than a loop for each.
    std::array<std::uint64_t, Words> common{};
    std::uint32_t occupied = 0;
#pragma GCC unroll 8
    for (std::uint32_t word = 0; word < Words; ++word) {
      common[word] = first[word] & second[word];
      occupied |= static_cast<std::uint32_t>(common[word] != 0) << word;
    }
    while (occupied != 0) {
      const auto word = Words == 1 ? 0 : static_cast<std::uint32_t>(std::countr_zero(occupied));
      const std::uint64_t bits = common[word];
      common[word] = bits & (bits - 1);
      occupied &= occupied - static_cast<std::uint32_t>(common[word] == 0);
      visit((64 * word) + static_cast<Actor>(std::countr_zero(bits)));
    }
  }

 private:
  [[nodiscard]] const std::uint64_t* row(Neighbourhood of) const {
    return rows_[static_cast<std::size_t>(of.side)] + (std::size_t{of.actor} * Words);
  }

  std::array<const std::uint64_t*, 2> rows_;  ///< by side
};

/// For any graph. The cost follows the shorter list, and memory at most the actors.
class CommonByLists {
 public:
  explicit CommonByLists(const Graph& graph) : graph_(graph) {}

  std::uint32_t count(Neighbourhood a, Neighbourhood b);

  /// `visit` may call `count`, but not `for_each`.
  void for_each(Neighbourhood a, Neighbourhood b, auto visit) {
    for (const Actor actor : collect(a, b)) visit(actor);
  }

 private:
  std::span<const Actor> collect(Neighbourhood a, Neighbourhood b);
  void probe(Neighbourhood a, Neighbourhood b, auto&& report);

  const Graph& graph_;
  std::vector<Actor> found_;
  std::vector<std::uint64_t> marks_;  ///< a spare bit row for a graph that has none; clear between calls
};

/// Calls `use` with the faster of them for this graph.
auto with_common_neighbours(const Graph& graph, auto use) {
  switch (graph.row_words()) {
    case 1:
      return use(CommonByRows<1>(graph));
    case 2:
      return use(CommonByRows<2>(graph));
    case 4:
      return use(CommonByRows<4>(graph));
    case 8:
      return use(CommonByRows<8>(graph));
    default:
      return use(CommonByLists(graph));
  }
}

}  // namespace ergmpi
