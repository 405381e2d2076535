// Terms of the state of a directed pair.

#include <array>

#include "engine/terms/dependent_term.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

Term on_pairs(Term term) {
  term.reach = 1;
  return term;
}

/// Counts pairs in one state. A tie adds `if_returned` or `if_alone` of them, as its reverse is or is not there.
Term count_pairs(TermCall& call, const std::string& name, std::string_view attribute, const std::string& by_level_infix,
                 double if_returned, double if_alone) {
  if (!call.has(attribute)) {
    const std::array<double, 2> changes{if_alone, if_returned};
    Term term = on_pairs(dependent_term({name}, [changes](Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
      add(0, changes[scene.graph.has(dyad.reversed()) ? 1 : 0]);
    }));
    term.highest = {static_cast<double>(call.shape.dyad_count()) / 2};
    return term;
  }
  const Factor factor = call.factor(attribute);
  const bool by_level = call.flag("diff");
  Term term =
      on_pairs(dependent_term(by_level ? prefixed(name + by_level_infix + "." + factor.name + ".", factor.levels)
                                       : std::vector{name + "." + factor.name},
                              [=, codes = factor.codes](Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
                                const std::uint32_t level = codes[scene.whole(dyad.tail)];
                                if (level != codes[scene.whole(dyad.head)] || level == Factor::none) return;
                                add(by_level ? level : 0, scene.graph.has(dyad.reversed()) ? if_returned : if_alone);
                              }));
  term.actor_keys = {key_of(factor)};
  return term;
}

Term mutual_pairs(TermCall& call) {
  if (call.has("same") && call.has("by")) call.warnings.emplace_back("With 'same', 'by' is ignored.");
  if (call.has("same") || !call.has("by")) return count_pairs(call, "mutual", "same", ".same", 1, 0);
  const Factor factor = call.factor("by");
  Term term = on_pairs(dependent_term(prefixed("mutual.by." + factor.name + ".", factor.levels),
                                      [codes = factor.codes](Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
                                        if (!scene.graph.has(dyad.reversed())) return;
                                        for (const Actor end : {dyad.tail, dyad.head}) {
                                          if (codes[scene.whole(end)] != Factor::none) add(codes[scene.whole(end)], 1);
                                        }
                                      }));
  term.actor_keys = {key_of(factor)};
  return term;
}

}  // namespace

Declarations pair_terms() {
  using namespace takes;
  return {
      {"mutual",
       {},
       {optional_attribute("same"), optional_attribute("by"), flag("diff"), levels("keep"), levels()},
       Suits::directed,
       Dependence::pair,
       "Pairs tied both ways: all, those of the same level, or their ends by level.",
       mutual_pairs},
      {"asymmetric",
       {},
       {optional_attribute(), flag("diff"), levels("keep"), levels()},
       Suits::directed,
       Dependence::pair,
       "Pairs tied one way only.",
       [](TermCall& call) { return count_pairs(call, "asymmetric", "attr", "", -1, 1); }},
  };
}

}  // namespace ergmpi
