#include "engine/enumeration/symmetry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "engine/enumeration/pattern_walk.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {
namespace {

struct Exchange {
  Actor a;
  Actor b;

  [[nodiscard]] Actor of(Actor actor) const { return actor == a || actor == b ? a + b - actor : actor; }
  [[nodiscard]] Dyad of(const Shape& shape, Dyad dyad) const { return shape.dyad(of(dyad.tail), of(dyad.head)); }
  [[nodiscard]] bool keeps(const auto& by_actor) const { return by_actor.empty() || by_actor[a] == by_actor[b]; }
};

bool declared_alike(const Model& model, const FreeDyads& free, Exchange exchange) {
  if (model.classes().class_of(exchange.a) != model.classes().class_of(exchange.b)) return false;
  for (const PlacedTerm& term : model.terms()) {
    if (term.reads_dyads) return false;
    if (!std::ranges::all_of(term.actor_keys, [&](const auto& key) { return exchange.keeps(key); })) return false;
  }
  for (const auto* bounds : {&model.constraints().out_degrees, &model.constraints().in_degrees}) {
    if (!exchange.keeps(bounds->least) || !exchange.keeps(bounds->most)) return false;
  }
  return std::ranges::all_of(free.fixed_ties, [&](Dyad tie) {
    return std::ranges::binary_search(free.fixed_ties, exchange.of(model.shape(), tie));
  });
}

/// A dependent term need not declare the attributes that it reads, so the exchange is also tried on networks of every
/// density.
bool behave_alike(const Model& model, const FreeDyads& free, Exchange exchange, PatternWalk& walk) {
  constexpr int trials = 400;
  std::vector<Pattern> image;
  for (const Dyad dyad : free.dyads) {
    const auto place = std::ranges::find(free.dyads, exchange.of(model.shape(), dyad));
    if (place == free.dyads.end()) return false;
    image.push_back(Pattern{1} << (place - free.dyads.begin()));
  }
  Random random(Seed{}.then(exchange.a).then(exchange.b));
  std::vector<double> before;
  for (int trial = 0; trial < trials; ++trial) {
    Pattern pattern = 0;
    Pattern exchanged = 0;
    for (std::size_t dyad = 0; dyad < image.size(); ++dyad) {
      if (random.uniform() * trials > trial) continue;
      pattern |= Pattern{1} << dyad;
      exchanged |= image[dyad];
    }
    const std::span<const double> first = walk.statistics_of(pattern);
    before.assign(first.begin(), first.end());
    const std::span<const double> after = walk.statistics_of(exchanged);
    for (std::size_t index = 0; index < before.size(); ++index) {
      if (std::abs(after[index] - before[index]) > 1e-11 * walk.scales()[index]) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<std::vector<Actor>> interchangeable_actors(const Model& model, const FreeDyads& free) {
  std::set<Actor> ends;
  for (const Dyad dyad : free.dyads) ends.insert({dyad.tail, dyad.head});

  std::vector<double> coefficients = model.initial_coefficients();
  for (const Decay& decay : model.decays()) coefficients[decay.index] += 0.7;  // at 0, distinct counts weigh the same
  PatternWalk walk(model, free, coefficients);
  std::vector<std::vector<Actor>> classes;
  for (const Actor actor : ends) {
    const auto home = std::ranges::find_if(classes, [&](const std::vector<Actor>& members) {
      const Exchange exchange{members.back(), actor};
      return declared_alike(model, free, exchange) && behave_alike(model, free, exchange, walk);
    });
    (home == classes.end() ? classes.emplace_back() : *home).push_back(actor);
  }
  std::ranges::stable_sort(classes, std::greater(), &std::vector<Actor>::size);
  return classes;
}

}  // namespace ergmpi
