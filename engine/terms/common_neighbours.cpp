#include "engine/terms/common_neighbours.hpp"

#include <algorithm>

namespace ergmpi {
namespace {

bool bit_of(const std::uint64_t* row, Actor actor) { return ((row[actor / 64] >> (actor % 64)) & 1) != 0; }

}  // namespace

/// Calls `report(actor, common)` on every common neighbour and on some others, so that callers need not branch.
void CommonByLists::probe(Neighbourhood a, Neighbourhood b, auto&& report) {
  if (graph_.degree(a.actor, a.side) > graph_.degree(b.actor, b.side)) std::swap(a, b);
  const std::span<const Actor> shorter = graph_.neighbours(a.actor, a.side);
  const std::span<const Actor> longer = graph_.neighbours(b.actor, b.side);
  constexpr std::size_t few_comparisons = 96;
  constexpr std::size_t hub_ratio = 64;
  if (graph_.row_words() != 0) {
    const std::uint64_t* row = graph_.row(b.actor, b.side);
    for (const Actor actor : shorter) report(actor, bit_of(row, actor));
  } else if (shorter.size() * longer.size() <= few_comparisons) {
    for (const Actor actor : shorter) report(actor, std::count(longer.begin(), longer.end(), actor) != 0);
  } else if (longer.size() > hub_ratio * shorter.size()) {
    for (const Actor actor : shorter) {
      if (actor == b.actor) continue;  // looking for the hub among its own neighbours would scan them all
      report(actor, graph_.has(b.side == Side::out ? Dyad{b.actor, actor} : Dyad{actor, b.actor}));
    }
  } else {
    marks_.resize((graph_.shape().actors + 63) / 64);
    for (const Actor actor : longer) marks_[actor / 64] |= std::uint64_t{1} << (actor % 64);
    for (const Actor actor : shorter) report(actor, bit_of(marks_.data(), actor));
    for (const Actor actor : longer) marks_[actor / 64] = 0;
  }
}

std::uint32_t CommonByLists::count(Neighbourhood a, Neighbourhood b) {
  std::uint32_t total = 0;
  const std::uint32_t words = graph_.row_words();
  if (words != 0 && words < std::min(graph_.degree(a.actor, a.side), graph_.degree(b.actor, b.side))) {
    const std::uint64_t* first = graph_.row(a.actor, a.side);
    const std::uint64_t* second = graph_.row(b.actor, b.side);
    for (std::uint32_t word = 0; word < words; ++word)
      total += static_cast<std::uint32_t>(std::popcount(first[word] & second[word]));
  } else {
    probe(a, b, [&](Actor /*actor*/, bool common) { total += static_cast<std::uint32_t>(common); });
  }
  return total;
}

std::span<const Actor> CommonByLists::collect(Neighbourhood a, Neighbourhood b) {
  const std::size_t most = graph_.degree(a.actor, a.side);
  if (found_.size() < most) found_.resize(2 * most);
  Actor* next = found_.data();
  probe(a, b, [&](Actor actor, bool common) {
    *next = actor;
    next += static_cast<int>(common);
  });
  return {found_.data(), next};
}

}  // namespace ergmpi
