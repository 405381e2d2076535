// What a term declares about itself, which the fits take on trust.

#include <algorithm>
#include <fmt/core.h>
#include <map>

#include "engine/terms/build.hpp"
#include "engine/terms/derived_graph.hpp"
#include "tests/engine/terms/examples.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

/// The steps from an actor to each other one, ignoring direction.
std::vector<std::uint32_t> distances_from(const Graph& graph, Actor source) {
  std::vector<std::uint32_t> distances(graph.shape().actors, Term::unbounded_reach);
  distances[source] = 0;
  std::vector<Actor> queue{source};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Side side : {Side::out, Side::in}) {
      for (const Actor other : graph.neighbours(queue[next], side)) {
        if (distances[other] != Term::unbounded_reach) continue;
        distances[other] = distances[queue[next]] + 1;
        queue.push_back(other);
      }
    }
  }
  return distances;
}

/// Equal numbers for the actors that the term says it cannot tell apart.
std::vector<std::size_t> declared_classes(const Term& term, const Graph& graph) {
  std::map<std::vector<double>, std::size_t> known;
  std::vector<std::size_t> classes;
  for (Actor actor = 0; actor < graph.shape().actors; ++actor) {
    std::vector<double> traits{actor < graph.shape().first_mode ? 1.0 : 2.0};
    for (const std::vector<double>& key : term.actor_keys) traits.push_back(key.at(actor));
    for (const Side side : {Side::out, Side::in}) traits.push_back(term.reads_degrees ? graph.degree(actor, side) : 0);
    classes.push_back(known.try_emplace(traits, known.size()).first->second);
  }
  return classes;
}

std::vector<double> change_at(Tracker& tracker, const Term& term, Dyad dyad, bool tied) {
  std::vector<double> change(term.names.size());
  tracker.add_change(dyad, tied, 1, change.data());
  return change;
}

void check_far_dyads(const Term& term, const Network& network, const Definition& /*example*/) {
  if (term.reads_dyads || term.reach == Term::unbounded_reach) return;
  const Shape& shape = network.shape;
  const Graph graph(shape, network.ties);
  const auto tracker = tracker_of(term, {graph, coefficients_for(term), {}, {}});
  const std::vector<std::size_t> classes = declared_classes(term, graph);
  std::vector<std::vector<double>> first_seen(classes.size() * classes.size());
  for (Actor tail = 0; tail < shape.actors; ++tail) {
    const std::vector<std::uint32_t> distances = distances_from(graph, tail);
    for (Actor head = 0; head < shape.actors; ++head) {
      if (!shape.can_tie(tail, head) || graph.has({tail, head}) || distances[head] <= term.reach) continue;
      const std::vector<double> change = change_at(*tracker, term, shape.dyad(tail, head), false);
      const auto [low, high] = std::minmax(classes[tail], classes[head]);
      const bool turned = shape.directed && low != classes[tail];
      std::vector<double>& seen = first_seen[turned ? (high * classes.size()) + low : (low * classes.size()) + high];
      if (seen.empty()) seen = change;
      if (!alike(seen, change)) FAIL("the dyad " << tail << ", " << head << " differs from another of its class");
    }
  }
}

}  // namespace

TEST_CASE("untied dyads beyond a term's reach are alike if their ends are") {
  for (const double mean_degree : {1.5, 3.5}) {
    for_each_example(24, mean_degree, check_far_dyads);
  }
}

TEST_CASE("a term depends on no more dyads than it declares") {
  for_each_example(8, 6, [](const Term& term, const Network& network, const Definition& /*example*/) {
    REQUIRE((term.weights != nullptr) == (term.dependence == Dependence::none));
    if (term.dependence == Dependence::general) return;
    const Graph graph(network.shape, network.ties);
    const auto tracker = tracker_of(term, {graph, coefficients_for(term), {}, {}});
    for (const Dyad dyad : all_dyads(network.shape)) {
      Graph pair(network.shape);
      if (network.shape.directed && graph.has(dyad.reversed())) pair.add(dyad.reversed());
      const auto alone = tracker_of(term, {pair, coefficients_for(term), {}, {}});
      if (!alike(change_at(*tracker, term, dyad, graph.has(dyad)), change_at(*alone, term, dyad, false))) FAIL();
      SparseRow row;
      if (term.weights != nullptr) term.weights->append(dyad, 0, row);
      if (std::ranges::adjacent_find(row, std::greater_equal(), &SparseEntry::index) != row.end()) FAIL("out of order");
    }
  });
}

TEST_CASE("the empty and the complete graph are within a term's bounds") {
  for_each_example(8, 4, [](const Term& term, const Network& network, const Definition& /*example*/) {
    for (const std::vector<Dyad>& ties : {std::vector<Dyad>{}, all_dyads(network.shape)}) {
      const std::vector<double> statistics = tracked_statistics(term, network.shape, ties, coefficients_for(term));
      for (std::size_t k = 0; k < term.lowest.size(); ++k) CHECK(statistics.at(k) >= term.lowest[k] - 1e-9);
      for (std::size_t k = 0; k < term.highest.size(); ++k) CHECK(statistics.at(k) <= term.highest[k] + 1e-9);
    }
  });
}

TEST_CASE("a curved term's second statistic is the derivative of its first") {
  int curved = 0;
  for_each_example(10, 6, [&](const Term& term, const Network& network, const Definition& /*example*/) {
    if (term.decays.empty()) return;
    ++curved;
    const auto at = [&](double decay) { return tracked_statistics(term, network.shape, network.ties, {{1, decay}}); };
    constexpr double step = 1e-6;
    for (const double decay : {0.0, 0.3, 2.0}) {
      const double slope = (at(decay + step)[0] - at(decay - step)[0]) / (2 * step);
      CHECK(at(decay)[1] == Approx(slope).epsilon(1e-6).margin(1e-6));
    }
  });
  CHECK(curved > 10);
}

TEST_CASE("a curved term is the fixed one at each decay") {
  const Network network = example_network({12}, 0.4, 1);
  for (const std::string name : {"gwesp", "gwdsp", "gwnsp", "gwdegree"}) {
    const std::vector<Term> terms = build_terms(fmt::format("{0}(0.1) + {0}(0.9, fixed=TRUE)", name), network);
    CHECK(terms[0].decays.at(0).start == 0.1);
    CHECK(tracked_statistics(terms[0], network.shape, network.ties, {{1, 0.9}})[0] ==
          Approx(tracked_statistics(terms[1], network.shape, network.ties, {{1.0}})[0]));
  }
}

}  // namespace ergmpi::testing
