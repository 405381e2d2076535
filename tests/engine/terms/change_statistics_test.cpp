#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "engine/support/random.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/registry.hpp"
#include "tests/engine/terms/examples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

struct Step {
  Dyad dyad;
  bool tied;
  bool toggles;
  std::vector<double> change;
};

/// By the example's own counts if it has them; else by a new tracker, which meets the ties in another order.
std::vector<double> recount(const Term& term, const Definition& example, Shape shape, const std::set<Dyad>& tie_set) {
  const std::vector<Dyad> ties(tie_set.begin(), tie_set.end());
  if (example.counts.empty()) return tracked_statistics(term, shape, ties, coefficients_for(term));
  const Adjacency matrix(shape, ties);
  std::vector<double> statistics;
  statistics.reserve(example.counts.size());
  for (const Count& count : example.counts) statistics.push_back(count(matrix));
  return statistics;
}

bool within_bounds(const Term& term, const std::vector<double>& statistics) {
  for (std::size_t k = 0; k < statistics.size(); ++k) {
    if (!term.lowest.empty() && statistics[k] < term.lowest[k] - 1e-9) return false;
    if (!term.highest.empty() && statistics[k] > term.highest[k] + 1e-9) return false;
  }
  return true;
}

/// Visits every dyad on the way to a sparse graph, and again on the way to a dense one.
std::vector<Step> walk(const Term& term, const Network& network, const Definition& example) {
  Random random(Seed{1}.then(example.formula));
  std::set<Dyad> ties(network.ties.begin(), network.ties.end());
  std::vector<double> now = recount(term, example, network.shape, ties);
  CHECK(alike(now, tracked_statistics(term, network.shape, network.ties, coefficients_for(term))));
  std::vector<Step> steps;
  std::vector<Dyad> dyads = all_dyads(network.shape);
  for (const double density : {0.04, 0.75}) {
    std::shuffle(dyads.begin(), dyads.end(), random);
    for (const Dyad dyad : dyads) {
      Step step{dyad, ties.contains(dyad), false, now};
      std::set<Dyad> toggled = ties;
      if (toggled.erase(dyad) == 0) toggled.insert(dyad);
      const std::vector<double> then = recount(term, example, network.shape, toggled);
      if (!within_bounds(term, then)) FAIL("a statistic is outside its declared bounds");
      for (std::size_t k = 0; k < now.size(); ++k) step.change[k] = step.tied ? now[k] - then[k] : then[k] - now[k];
      step.toggles = (random.uniform() < density) != step.tied;
      if (step.toggles) std::tie(ties, now) = std::pair(toggled, then);
      steps.push_back(step);
    }
  }
  return steps;
}

/// A larger graph in which the network's actors are spread among isolates, as the size decides how it is stored.
struct Storage {
  Storage(const Shape& small, Actor spacing, bool expects_dense) : shape(small), spacing_(spacing) {
    shape.actors *= spacing;
    shape.first_mode *= spacing;
    for (Actor actor = 0; spacing > 1 && actor < shape.actors; ++actor) members.push_back(actor / spacing);
    for (const Dyad dyad : all_dyads({expects_dense ? 80U : 0U, shape.directed, shape.bipartite() ? 40U : 0U})) {
      typical_ties.push_back({dyad.tail, dyad.head + (shape.bipartite() ? shape.first_mode : 0)});
    }
  }
  [[nodiscard]] Dyad spread(Dyad dyad) const { return {dyad.tail * spacing_, dyad.head * spacing_}; }

  Shape shape;
  std::vector<Actor> members;
  std::vector<Dyad> typical_ties;  ///< dense ones make trackers keep caches

 private:
  Actor spacing_;
};

/// Bit rows of 1, 2, 4, 8 and more words, then lists alone.
const std::vector<Storage>& storages_for(const Shape& small) {
  static std::map<std::pair<bool, bool>, std::vector<Storage>> made;
  std::vector<Storage>& storages = made[{small.directed, small.bipartite()}];
  if (!storages.empty()) return storages;
  for (const Actor spacing : {1, 12, 24, 48, 80, 1100}) {
    storages.emplace_back(small, spacing, false);
    if (spacing >= 48) storages.emplace_back(small, spacing, true);
  }
  return storages;
}

/// Returns whether the tracker had state.
bool replay(const Term& term, const Network& network, const Storage& storage, const std::vector<Step>& steps) {
  Graph graph(storage.shape);
  for (const Dyad tie : network.ties) graph.add(storage.spread(tie));
  std::vector<double> weights = coefficients_for(term);
  const auto tracker = tracker_of(term, {graph, weights, storage.members, storage.typical_ties});
  for (const Decay& decay : term.decays) weights[decay.index] = 0;
  for (const Step& step : steps) {
    const Dyad dyad = storage.spread(step.dyad);
    std::vector<double> change(weights.size());
    tracker->add_change(dyad, step.tied, 3, change.data());
    tracker->add_change(dyad, step.tied, -2, change.data());
    const double score = tracker->score(dyad, step.tied);
    const double wanted = std::inner_product(weights.begin(), weights.end(), step.change.begin(), 0.0);
    if (!alike(change, step.change) || !alike({&score, 1}, {&wanted, 1})) {
      CAPTURE(storage.shape.actors, storage.typical_ties.size(), step.tied, change, step.change, score, wanted);
      FAIL("a change statistic differs from the recount");
    }
    if (step.toggles && tracker->has_state()) tracker->before_toggle(dyad, step.tied);
    if (step.toggles) graph.toggle(dyad, step.tied);
  }
  return tracker->has_state();
}

}  // namespace

TEST_CASE("every registered term has a row of test data") {
  std::set<std::string> tested;
  for (const Definition& example : examples()) tested.insert(parse_expression(example.formula).name);
  for (const TermDeclaration& term : term_registry()) {
    if (term.suits >= Suits::layers) continue;  // tests/engine/layers has those
    INFO("add a row to definitions.cpp or examples.cpp for " << term.name);
    CHECK(tested.contains(term.name));
  }
}

TEST_CASE("change statistics are differences of recounts, however the graph is stored") {
  int caches = 0;
  for_each_example(8, 4, [&](const Term& term, const Network& network, const Definition& example) {
    const std::vector<Step> steps = walk(term, network, example);
    const auto moves = [](const Step& step) {
      return std::ranges::any_of(step.change, [](double x) { return x != 0; });
    };
    CHECK(std::ranges::any_of(steps, moves));
    const bool counts_isolates = example.formula.starts_with("triadcensus") || example.formula == "balance";
    for (const Storage& storage : storages_for(network.shape)) {
      const bool had_state = replay(term, network, storage, steps);
      if (had_state && example.formula.starts_with("gwdsp(0.6, fixed=TRUE, type='OTP'")) ++caches;
      if (counts_isolates || term.weights != nullptr) break;
    }
  });
  CHECK(caches > 0);
}

}  // namespace ergmpi::testing
