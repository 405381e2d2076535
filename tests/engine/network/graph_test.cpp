#include "engine/network/graph.hpp"

#include <algorithm>
#include <set>

#include "engine/support/random.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi {

TEST_CASE("a graph agrees with a set of ties through random toggles") {
  const Shape shape{GENERATE(40U, Graph::max_actors_with_rows + 1), GENERATE(false, true), 0};
  constexpr Actor active = 25;
  Graph graph(shape);
  std::set<Dyad> ties;
  Random random(Seed{1});
  for (int step = 0; step < 5000; ++step) {
    const Dyad dyad = shape.dyad(static_cast<Actor>(random.below(active)), static_cast<Actor>(random.below(active)));
    if (dyad.tail == dyad.head) continue;
    const bool tied = ties.erase(dyad) > 0;
    if (!tied) ties.insert(dyad);
    REQUIRE(graph.has(dyad) == tied);
    graph.toggle(dyad, tied);
  }
  CHECK(std::ranges::is_permutation(graph.ties(), ties));
  for (const Side side : {Side::out, Side::in}) {
    std::size_t ends = 0;
    for (Actor actor = 0; actor < active; ++actor) {
      ends += graph.degree(actor, side);
      CHECK(std::ranges::all_of(graph.neighbours(actor, side), [&](Actor other) {
        return ties.contains(side == Side::out ? shape.dyad(actor, other) : shape.dyad(other, actor));
      }));
    }
    CHECK(ends == ties.size() * (shape.directed ? 1 : 2));
  }
}

}  // namespace ergmpi
