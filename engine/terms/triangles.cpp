// Terms that count closed triples.

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/terms/covariate_argument.hpp"
#include "engine/terms/degree_weights.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/transformed.hpp"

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
  const Factor factor = by_level || stem == "triangle" ? call.factor("attr") : call.groups("attr");  // as in statnet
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

Term triangles_of_any_kind(TermCall& call, const std::string& name) {
  return closed_triples(call, name, {call.shape.directed, true});
}

Term local_triangles(TermCall& call) {
  DyadValues near = symmetric_covariate(call);
  const auto is_flag = [](double value) { return value == 0 || value == 1; };
  if (!is_flag(near.rest()) || !std::all_of(near.values().begin(), near.values().end(), is_flag)) {
    throw InputError("The covariate must be 0 or 1; write a comparison such as x > 0.");
  }
  return filtered(triangles_of_any_kind(call, "localtriangle." + covariate_label(call)),
                  [near = std::move(near)](Dyad dyad) { return near(dyad) != 0; });
}

Term triangle_percentage(TermCall& call) {
  const Term triangles = triangles_of_any_kind(call, "tripercent");
  const auto two_stars = [&](const Factor* by) {
    return degree_weight_term(triangles.names, star_weights({2}), every_kind_of_ends()[0], call.shape, by);
  };
  Term stars = two_stars(nullptr);
  if (call.has("attr")) {
    const Factor factor = call.flag("diff") ? call.factor("attr") : call.groups("attr");
    stars = within_groups(call.flag("diff") ? two_stars(&factor) : stars, factor);
  }
  const std::size_t size = triangles.names.size();
  Term term = transformed(triangles.names, {triangles, stars}, [size](std::span<const double> counts, std::size_t k) {
    return counts[k] == 0 ? 0 : 100 * counts[k] / (counts[size + k] - (2 * counts[k]));
  });
  term.lowest.assign(size, 0);
  term.highest.assign(size, 100);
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
       [](TermCall& call) { return triangles_of_any_kind(call, "triangle"); }},
      {"localtriangle",
       {},
       {covariate("x")},
       Suits::one_mode,
       general,
       "Triangles in which a symmetric covariate is 1 for all three pairs.",
       local_triangles},
      {"tripercent",
       {},
       parameters,
       Suits::undirected_one_mode,
       general,
       "Triangles as a percentage of the triads with two ties or three.",
       triangle_percentage},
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
