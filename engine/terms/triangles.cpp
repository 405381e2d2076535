// Terms that count closed triples.

#include "engine/terms/count_weights.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

/// Which triples count. An undirected triangle is one cycle.
struct Closure {
  bool transitive;
  bool cyclic;

  /// Calls `visit` with each pair of neighbourhoods whose common actors close a triple with the dyad.
  void for_each_way(Dyad dyad, auto visit) const {
    using enum Side;
    if (cyclic) visit(Neighbourhood{dyad.tail, in}, Neighbourhood{dyad.head, out});
    if (!transitive) return;
    visit(Neighbourhood{dyad.tail, out}, Neighbourhood{dyad.head, in});
    visit(Neighbourhood{dyad.tail, out}, Neighbourhood{dyad.head, out});
    visit(Neighbourhood{dyad.tail, in}, Neighbourhood{dyad.head, in});
  }
};

template <class Common>
class TriangleTracker final : public Tracker {
 public:
  TriangleTracker(Closure closure, Common common, double coefficient)
      : closure_(closure), common_(std::move(common)), coefficient_(coefficient) {}

  double score(Dyad dyad, bool /*tied*/) override { return coefficient_ * closed_by(dyad); }
  void add_change(Dyad dyad, bool /*tied*/, double sign, double* statistics) override {
    *statistics += sign * closed_by(dyad);
  }

 private:
  std::uint32_t closed_by(Dyad dyad) {
    std::uint32_t triples = 0;
    closure_.for_each_way(dyad, [&](Neighbourhood a, Neighbourhood b) { triples += common_.count(a, b); });
    return triples;
  }

  Closure closure_;
  Common common_;
  double coefficient_;
};

Term triples_within_groups(TermCall& call, const std::string& stem, Closure closure) {
  const bool by_level = call.flag("diff");
  const Factor factor = by_level ? call.factor("attr") : call.groups("attr");
  const std::string name = stem + "." + factor.name;
  return dependent_term(by_level ? prefixed(name + ".", factor.levels) : std::vector{name},
                        [closure, by_level, codes = factor.codes](Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
                          const std::uint32_t level = codes[scene.whole(dyad.tail)];
                          if (level != codes[scene.whole(dyad.head)] || level == Factor::none) return;
                          int triples = 0;
                          closure.for_each_way(dyad, [&](Neighbourhood a, Neighbourhood b) {
                            scene.common.for_each(
                                a, b, [&](Actor third) { triples += codes[scene.whole(third)] == level ? 1 : 0; });
                          });
                          add(by_level ? level : 0, triples);
                        });
}

Term closed_triples(TermCall& call, const std::string& name, Closure closure) {
  if (call.has("attr")) return on_two_paths(triples_within_groups(call, name, closure));
  Term term = on_two_paths(counting_term({name}));
  const double per_triad = call.shape.directed ? (closure.transitive ? 6 : 0) + (closure.cyclic ? 2 : 0) : 1;
  term.highest = {per_triad * choose(call.shape.actors, 3)};
  term.track = [closure](const Tracking& tracking) {
    return with_common_neighbours(tracking.graph, [&]<class Common>(Common common) -> std::unique_ptr<Tracker> {
      return std::make_unique<TriangleTracker<Common>>(closure, std::move(common), tracking.coefficients[0]);
    });
  };
  return term;
}

}  // namespace

Declarations triangle_terms() {
  using namespace takes;
  constexpr Dependence general = Dependence::general;
  const std::vector<Parameter> parameters{optional_attribute(), flag("diff"), levels()};
  return {
      {"triangle",
       {"triangles"},
       parameters,
       Suits::one_mode,
       general,
       "Triangles; if directed, ttriple plus ctriple.",
       [](TermCall& call) { return closed_triples(call, "triangle", {call.shape.directed, true}); }},
      {"ttriple",
       {"ttriad"},
       parameters,
       Suits::directed,
       general,
       "Transitive triples: i→j, j→k and i→k.",
       [](TermCall& call) { return closed_triples(call, "ttriple", {true, false}); }},
      {"ctriple",
       {"ctriad"},
       parameters,
       Suits::directed,
       general,
       "Cyclic triples: i→j, j→k and k→i.",
       [](TermCall& call) { return closed_triples(call, "ctriple", {false, true}); }},
      {"transitive",
       {},
       {},
       Suits::directed,
       general,
       "Transitive triples, as statnet counts them: the same as ttriple.",
       [](TermCall& call) { return closed_triples(call, "transitive", {true, false}); }},
  };
}

}  // namespace ergmpi
