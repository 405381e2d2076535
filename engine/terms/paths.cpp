// Terms that count paths, trails and cycles.

#include <algorithm>
#include <array>

#include "engine/formula/levels.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

double two_paths_through(const Graph& graph, Dyad dyad, bool tied) {
  const bool returned = graph.shape().directed ? graph.has(dyad.reversed()) : tied;
  return graph.degree(dyad.tail, Side::in) + graph.degree(dyad.head, Side::out) - (returned ? 2 : 0);
}

Term two_paths(const std::string& name, const Shape& shape) {
  const auto rule = [](Scene& scene, Dyad dyad, bool tied, auto add) {
    add(0, two_paths_through(scene.graph, dyad, tied));
  };
  return on_degrees(dependent_term({name}, rule), shape.directed ? 1 : 0);
}

Term open_two_paths(TermCall& /*call*/) {
  using enum Side;
  return on_degrees(on_two_paths(dependent_term({"intransitive"},
                                                [](Scene& scene, Dyad dyad, bool tied, auto add) {
                                                  const auto common = [&](Side of_tail, Side of_head) {
                                                    return scene.common.count({dyad.tail, of_tail},
                                                                              {dyad.head, of_head});
                                                  };
                                                  add(0, two_paths_through(scene.graph, dyad, tied) - common(out, in) -
                                                             common(out, out) - common(in, in));
                                                })),
                    2);
}

/// Degrees as they are without the dyad's own tie.
struct DegreesWithout {
  const Graph& graph;
  Dyad dyad;
  bool tied;

  [[nodiscard]] double operator()(Actor actor, Side side) const {
    const bool own_end = graph.shape().directed ? actor == (side == Side::out ? dyad.tail : dyad.head)
                                                : actor == dyad.tail || actor == dyad.head;
    return graph.degree(actor, side) - (tied && own_end ? 1 : 0);
  }
};

/// A trail's middle tie (j, k) gives (degree of j - 1)(degree of k - 1) of them.
void undirected_trails(Scene& scene, Dyad dyad, bool tied, auto add) {
  const DegreesWithout degree{scene.graph, dyad, tied};
  double trails = degree(dyad.tail, Side::out) * degree(dyad.head, Side::out);
  for (const auto [end, other] : {dyad, dyad.reversed()}) {
    for (const Actor next : scene.graph.neighbours(end)) trails += next == other ? 0 : scene.graph.degree(next) - 1;
  }
  add(0, trails);
}

/// The change in the trails whose middle tie j→k has its first tie on the side `before` of j, and its last on the side
/// `after` of k.
double directed_trails(const DegreesWithout& degree, Side before, Side after) {
  const auto [graph, dyad, tied] = degree;
  const double returned = before == Side::in && after == Side::out && graph.has(dyad.reversed()) ? 1 : 0;
  // The reverse tie cannot be both first and last.
  double trails = (degree(dyad.tail, before) * degree(dyad.head, after)) - returned;
  const Actor first = before == Side::in ? dyad.head : dyad.tail;
  for (const Actor next : graph.neighbours(first, Side::out)) {
    if (Dyad{first, next} != dyad) trails += degree(next, after) - (after == Side::in ? 1 : 0);
  }
  const Actor last = after == Side::out ? dyad.tail : dyad.head;
  for (const Actor previous : graph.neighbours(last, Side::in)) {
    if (Dyad{previous, last} != dyad) trails += degree(previous, before) - (before == Side::out ? 1 : 0);
  }
  return trails;
}

Term three_trails(TermCall& call) {
  if (!call.shape.directed) {
    return dependent_term({"threetrail"}, [](Scene& scene, Dyad dyad, bool tied, auto add) {
      undirected_trails(scene, dyad, tied, add);
    });
  }
  const std::vector<std::string> kinds{"RRR", "RRL", "LRR", "LRL"};
  std::vector<std::string> names;
  std::vector<std::array<Side, 2>> sides;
  for (const std::size_t place : choose_levels(call.levels(), kinds)) {
    const std::string& kind = kinds[place];
    names.push_back("threetrail." + kind);
    sides.push_back({kind.front() == 'R' ? Side::in : Side::out, kind.back() == 'R' ? Side::out : Side::in});
  }
  return dependent_term(names, [sides](Scene& scene, Dyad dyad, bool tied, auto add) {
    for (std::size_t k = 0; k < sides.size(); ++k)
      add(k, directed_trails({scene.graph, dyad, tied}, sides[k][0], sides[k][1]));
  });
}

/// Counts the simple paths that lead from a dyad's head back to its tail, each of which the dyad closes into a cycle.
template <class Add>
struct CycleSearch {
  static constexpr std::uint8_t on_path = 1;
  static constexpr std::uint8_t closes = 2;  ///< has a tie to the dyad's tail

  const Graph& graph;
  std::vector<std::uint8_t>& marks;
  const std::vector<std::uint32_t>& statistic_of_length;
  Add& add;

  /// The dyad and the path to `actor` have `length` ties.
  void extend(Actor actor, std::size_t length) {
    int closed = 0;
    for (const Actor next : graph.neighbours(actor)) closed += marks[next] == closes ? 1 : 0;
    if (statistic_of_length[length + 2] != Factor::none) add(statistic_of_length[length + 2], closed);
    if (length + 3 == statistic_of_length.size()) return;
    for (const Actor next : graph.neighbours(actor)) {
      if ((marks[next] & on_path) != 0) continue;
      marks[next] ^= on_path;
      extend(next, length + 1);
      marks[next] ^= on_path;
    }
  }

  void run(Dyad dyad) {
    if (statistic_of_length[2] != Factor::none && graph.has(dyad.reversed())) add(statistic_of_length[2], 1);
    if (statistic_of_length.size() == 3) return;
    if (!graph.shape().directed && graph.degree(dyad.head) > graph.degree(dyad.tail)) dyad = dyad.reversed();
    for (const Actor last : graph.neighbours(dyad.tail, Side::in)) marks[last] = closes;
    marks[dyad.tail] = marks[dyad.head] = on_path;
    extend(dyad.head, 1);
    for (const Actor last : graph.neighbours(dyad.tail, Side::in)) marks[last] = 0;
    marks[dyad.tail] = marks[dyad.head] = 0;
  }
};

Term cycles(TermCall& call) {
  constexpr std::uint32_t longest_allowed = 64;
  const bool semi = call.shape.directed && call.flag("semi");
  const std::vector<std::uint32_t> lengths = call.counts("k", call.shape.directed && !semi ? 2 : 3);
  const std::uint32_t longest = *std::max_element(lengths.begin(), lengths.end());
  if (longest > longest_allowed) throw InputError("A cycle may have at most 64 ties.");
  std::vector<std::uint32_t> statistic_of_length(longest + 1, Factor::none);
  for (std::uint32_t k = 0; k < lengths.size(); ++k) {
    if (std::exchange(statistic_of_length[lengths[k]], k) != Factor::none) throw InputError("A length is given twice.");
  }
  Term term =
      dependent_term(call.numbered(semi ? "semicycle" : "cycle", "k"),
                     [statistic_of_length](Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
                       CycleSearch<decltype(add)>{scene.graph, scene.marks(), statistic_of_length, add}.run(dyad);
                     });
  term.reach = longest - 1;
  term.closes_paths = longest > 2 && !call.shape.bipartite();
  if (longest == 2) term.dependence = Dependence::pair;
  return semi ? symmetrized(std::move(term), Derivation::Merge::either) : term;
}

Term isolated_ties(TermCall& /*call*/) {
  return dependent_term({"isolatededges"}, [](Scene& scene, Dyad dyad, bool tied, auto add) {
    const DegreesWithout degree{scene.graph, dyad, tied};
    if (degree(dyad.tail, Side::out) + degree(dyad.head, Side::out) == 0) add(0, 1);
    for (const auto [end, other] : {dyad, dyad.reversed()}) {
      if (degree(end, Side::out) != 1) continue;
      for (const Actor next : scene.graph.neighbours(end))
        add(0, next != other && degree(next, Side::out) == 1 ? -1 : 0);
    }
  });
}

}  // namespace

Declarations path_terms() {
  using namespace takes;
  constexpr Dependence general = Dependence::general;
  return {
      {"twopath",
       {},
       {},
       Suits::any,
       general,
       "Paths i→j→k between distinct actors; kstar(2) if undirected.",
       [](TermCall& call) { return two_paths("twopath", call.shape); }},
      {"m2star",
       {},
       {},
       Suits::directed,
       general,
       "Mixed two-stars: the same as twopath.",
       [](TermCall& call) { return two_paths("m2star", call.shape); }},
      {"intransitive", {}, {}, Suits::directed, general, "Paths i→j→k with no tie i→k.", open_two_paths},
      {"threetrail",
       {"threepath"},
       {levels("keep"), levels()},
       Suits::any,
       general,
       "Walks along three distinct ties; if directed, of the kinds RRR, RRL, LRR and LRL.",
       three_trails},
      {"cycle",
       {},
       {numbers("k"), flag("semi")},
       Suits::any,
       general,
       "Cycles of k ties; with semi, ignoring direction.",
       cycles},
      {"isolatededges", {}, {}, Suits::undirected, general, "Ties whose ends have no other tie.", isolated_ties},
  };
}

}  // namespace ergmpi
