// Dyad-independent terms that count ties by the level, or the identity, of an end.

#include <numeric>

#include "engine/formula/levels.hpp"
#include "engine/support/suggest.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

Term count_ends(const std::string& prefix, const Factor& factor, const Ends& ends) {
  return independent_term(prefixed(prefix, factor.levels), {key_of(factor)},
                          [codes = factor.codes, tail = ends.tail, head = ends.head](Dyad dyad, RowWriter add) {
                            if (tail) add(codes[dyad.tail], 1);
                            if (head) add(codes[dyad.head], 1);
                          });
}

Term ends_by_level(TermCall& call, const Ends& ends) {
  const Factor factor = call.factor_with_baseline("attr", ends.mode);
  return count_ends(ends.node + "factor." + factor.name + ".", factor, ends);
}

/// A level for each chosen actor, named by its number.
Factor chosen_actors(TermCall& call, Mode mode) {
  const ActorRange range = actors_of(call.shape, mode);
  Factor actors{"", {}, std::vector<std::uint32_t>(call.shape.actors, Factor::none)};
  std::iota(actors.codes.begin() + range.begin, actors.codes.begin() + range.end, 0);
  for (Actor actor = range.begin; actor < range.end; ++actor) actors.levels.push_back(std::to_string(actor + 1));
  actors = keep_levels(actors, call.levels("nodes"));
  std::vector<std::string> baseline;
  for (Actor actor = range.begin; actor < range.end; ++actor) {
    if (actors.codes[actor] == Factor::none) baseline.push_back(call.network.labels[actor]);
  }
  if (!baseline.empty())
    call.notes.push_back("Actors are numbered in the order read. The baseline is " + list_names(baseline) + ".");
  return actors;
}

Term ends_by_actor(TermCall& call, const std::string& name, const Ends& ends) {
  const Factor actors = chosen_actors(call, ends.mode);
  if (!call.has("attr")) return count_ends(name, actors, ends);
  const Factor groups = keep_levels(read_factor(call.expression("attr"), call.network), call.expression("levels"));
  std::vector<std::string> names = prefixed(name, actors.levels);
  for (std::string& each : names) each += "." + groups.name;
  return independent_term(names, {key_of(actors), key_of(groups)},
                          [codes = actors.codes, group = groups.codes](Dyad dyad, RowWriter add) {
                            if (group[dyad.tail] != group[dyad.head]) return;
                            add(codes[dyad.tail], 1);
                            add(codes[dyad.head], 1);
                          });
}

Term matching_ends(TermCall& call) {
  const Factor factor = call.factor("attr");
  const bool by_level = call.flag("diff");
  const std::string name = "nodematch." + factor.name;
  return independent_term(by_level ? prefixed(name + ".", factor.levels) : std::vector{name}, {key_of(factor)},
                          [codes = factor.codes, by_level](Dyad dyad, RowWriter add) {
                            const std::uint32_t level = codes[dyad.tail];
                            if (level == codes[dyad.head] && level != Factor::none) add(by_level ? level : 0, 1);
                          });
}

TermDeclaration declare_actor_effects(const Ends& ends) {
  using namespace takes;
  std::string name = ends.prefix + "sociality";
  std::vector<Parameter> parameters{levels("nodes", "-1")};
  if (ends.suits == Suits::directed) {
    name = ends.tail ? "sender" : "receiver";
    parameters.insert(parameters.begin(), levels("base", "1"));
  } else if (ends.mode == Mode::both) {
    parameters.insert(parameters.begin(), {optional_attribute(), levels("base", "1"), levels()});
  }
  return {name,
          {},
          parameters,
          ends.suits,
          Dependence::none,
          "Each actor's " + ends.degree + ", but for the first's.",
          [name, ends](TermCall& call) { return ends_by_actor(call, name, ends); }};
}

}  // namespace

Declarations actor_factor_terms() {
  using namespace takes;
  Declarations terms{{"nodematch",
                      {"match"},
                      {attribute(), flag("diff"), levels("keep"), levels()},
                      Suits::any,
                      Dependence::none,
                      "Ties whose ends have the same level; with diff, for each level.",
                      matching_ends}};
  for (const Ends& ends : every_kind_of_ends()) {
    terms.push_back({ends.node + "factor",
                     {},
                     {attribute(), levels("base", "1"), levels("levels", "-1")},
                     ends.tail && ends.head ? Suits::any : ends.suits,
                     Dependence::none,
                     "How often each level but the first occurs among " + ends.actors + " of ties.",
                     [ends](TermCall& call) { return ends_by_level(call, ends); }});
    terms.push_back(declare_actor_effects(ends));
  }
  return terms;
}

}  // namespace ergmpi
