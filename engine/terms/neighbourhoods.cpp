// Terms of how varied each actor's neighbours are.

#include <algorithm>
#include <cmath>

#include "engine/terms/dependent_term.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

/// An actor's neighbours on one side or both, but for the newcomer.
struct Others {
  const Scene& scene;
  Actor actor;
  Actor newcomer;
  Side side;
  bool both_sides;

  void operator()(auto visit) const {
    for (const Side each : {side, opposite(side)}) {
      for (const Actor other : scene.graph.neighbours(actor, each)) {
        if (other != newcomer) visit(scene.whole(other));
      }
      if (!both_sides) break;
    }
  }
};

/// Sums over actors something of their neighbours. `gain(newcomer, for_each_other)` is what one more adds to it.
template <class Gain>
Term over_neighbourhoods(const std::string& name, const Ends& ends, bool both_sides, const Gain& gain) {
  const auto rule = [=, tail = ends.tail, head = ends.head](Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
    if (both_sides && scene.graph.has(dyad.reversed())) return;
    if (tail) add(0, gain(scene.whole(dyad.head), Others{scene, dyad.tail, dyad.head, Side::out, both_sides}));
    if (head) add(0, gain(scene.whole(dyad.tail), Others{scene, dyad.head, dyad.tail, Side::in, both_sides}));
  };
  return dependent_term({name}, rule);
}

Mode mode_of_neighbours(const Ends& ends) {
  if (ends.mode == Mode::both) return Mode::both;
  return ends.mode == Mode::first ? Mode::second : Mode::first;
}

/// As in statnet, a directed network's ranges are of in- and out-neighbours apart, and its levels of both together.
Term range_of_neighbours(TermCall& call, const Ends& ends) {
  const Measure measure = read_measure(call.expression("attr"), call.network, mode_of_neighbours(ends));
  return over_neighbourhoods(ends.node + "covrange." + measure.name, ends, false,
                             [x = measure.values](Actor newcomer, auto for_each_other) {
                               double least = HUGE_VAL;
                               double most = -HUGE_VAL;
                               for_each_other([&](Actor other) {
                                 least = std::min(least, x[other]);
                                 most = std::max(most, x[other]);
                               });
                               return least > most ? 0 : std::max({0.0, least - x[newcomer], x[newcomer] - most});
                             });
}

Term levels_of_neighbours(TermCall& call, const Ends& ends) {
  const Factor factor = call.factor("attr", mode_of_neighbours(ends));
  return over_neighbourhoods(ends.node + "factordistinct." + factor.name, ends,
                             call.shape.directed && ends.tail && ends.head,
                             [codes = factor.codes](Actor newcomer, auto for_each_other) {
                               bool fresh = codes[newcomer] != Factor::none;
                               for_each_other([&](Actor other) { fresh = fresh && codes[other] != codes[newcomer]; });
                               return fresh ? 1 : 0;
                             });
}

}  // namespace

Declarations neighbourhood_terms() {
  Declarations terms;
  for (const Ends& ends : every_kind_of_ends()) {
    const Suits networks = ends.tail && ends.head ? Suits::any : ends.suits;
    const std::string whose = " among each " + ends.neighbours + ", summed.";
    terms.push_back({ends.node + "covrange",
                     {},
                     {takes::attribute()},
                     networks,
                     Dependence::general,
                     "The attribute's range" + whose,
                     [ends](TermCall& call) { return range_of_neighbours(call, ends); }});
    terms.push_back({ends.node + "factordistinct",
                     {},
                     {takes::attribute(), takes::levels("levels", "TRUE")},
                     networks,
                     Dependence::general,
                     "The distinct levels" + whose,
                     [ends](TermCall& call) { return levels_of_neighbours(call, ends); }});
  }
  return terms;
}

}  // namespace ergmpi
