// Terms that weigh the triad census.

#include <algorithm>
#include <array>

#include "engine/formula/evaluate.hpp"
#include "engine/formula/levels.hpp"
#include "engine/terms/count_weights.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

/// How one actor is tied to another: 1 for a tie to it, plus 2 for a tie from it.
using Relation = unsigned;
constexpr Relation mutual_relation = 3;

std::vector<std::string> triad_names(const Shape& shape) {
  if (!shape.directed) return {"0", "1", "2", "3"};
  return {"003",  "012",  "102", "021D", "021U", "021C", "111D", "111U",
          "030T", "030C", "201", "120D", "120U", "120C", "210",  "300"};
}

/// Davis and Leinhardt's name: the numbers of mutual, asymmetric and null pairs, and which way the asymmetric ones go.
std::string triad_name(Relation ij, Relation ik, Relation jk, bool directed) {
  struct Pair {
    Relation relation;
    std::size_t from;
    std::size_t to;
  };
  int mutual = 0;
  int asymmetric = 0;
  std::array<int, 3> sent{};
  std::array<int, 3> received{};
  std::size_t outside_mutual = 0;
  for (const auto [relation, from, to] : {Pair{ij, 0, 1}, {ik, 0, 2}, {jk, 1, 2}}) {
    if (relation == mutual_relation) {
      ++mutual;
      outside_mutual = 3 - from - to;
    } else if (relation != 0) {
      ++asymmetric;
      ++sent[relation == 1 ? from : to];
      ++received[relation == 1 ? to : from];
    }
  }
  if (!directed) return std::to_string(mutual);
  std::string name = std::to_string(mutual) + std::to_string(asymmetric) + std::to_string(3 - mutual - asymmetric);
  const bool sends_both = std::count(sent.begin(), sent.end(), 2) > 0;
  const bool receives_both = std::count(received.begin(), received.end(), 2) > 0;
  if (name == "111") name += sent[outside_mutual] > 0 ? 'D' : 'U';
  if (asymmetric == 3) name += sends_both ? 'T' : 'C';
  if (asymmetric == 2 && sends_both) name += 'D';
  if (asymmetric == 2 && !sends_both) name += receives_both ? 'U' : 'C';
  return name;
}

/// For one state of a third actor, the tail's relation to it plus 4 times the head's: the statistic that its triad
/// leaves (-1) or enters (+1) when the dyad is tied.
struct TriadMove {
  Relation state;
  std::uint32_t statistic;
  double sign;
};

using StateCounts = std::array<std::uint32_t, 16>;

/// How many third actors are in each state. Without direction, the degrees and the shared partners tell it all.
StateCounts undirected_third_actors(Scene& scene, Dyad dyad, bool tied) {
  const std::uint32_t shared = scene.common.count({dyad.tail}, {dyad.head});
  const std::uint32_t of_tail = scene.graph.degree(dyad.tail) - shared - (tied ? 1 : 0);
  const std::uint32_t of_head = scene.graph.degree(dyad.head) - shared - (tied ? 1 : 0);
  StateCounts counts{scene.graph.shape().actors - 2 - shared - of_tail - of_head};
  counts[3] = of_tail;
  counts[12] = of_head;
  counts[15] = shared;
  return counts;
}

/// Only the dyad's neighbours are visited.
StateCounts directed_third_actors(Scene& scene, Dyad dyad) {
  const Graph& graph = scene.graph;
  std::uint8_t* marks = scene.marks().data();
  const auto for_each_neighbour = [&](auto visit) {
    for (const auto& [end, shift] : {std::pair{dyad.tail, 0}, {dyad.head, 2}}) {
      for (const Actor third : graph.neighbours(end, Side::out)) visit(third, 1 << shift);
      for (const Actor third : graph.neighbours(end, Side::in)) visit(third, 2 << shift);
    }
  };
  for_each_neighbour([=](Actor third, int bits) { marks[third] |= static_cast<std::uint8_t>(bits); });
  marks[dyad.tail] = marks[dyad.head] = 0;
  StateCounts counts{};
  std::uint32_t visits = 0;
  for_each_neighbour([&](Actor third, int /*bits*/) {
    ++counts[std::exchange(marks[third], 0)];
    ++visits;
  });
  counts[0] = graph.shape().actors - 2 - (visits - counts[0]);
  return counts;
}

/// Statistic k counts the triads that have any of the names at place k.
using TriadKinds = std::vector<std::vector<std::string>>;

std::uint32_t statistic_of_triad(const TriadKinds& kinds, Relation ij, Relation state, bool directed) {
  const std::string name = triad_name(ij, state % 4, state / 4, directed);
  for (std::uint32_t k = 0; k < kinds.size(); ++k) {
    if (std::count(kinds[k].begin(), kinds[k].end(), name) > 0) return k;
  }
  return Factor::none;
}

/// When the dyad's relation goes from `before` to `after`.
std::vector<TriadMove> triad_moves(const TriadKinds& kinds, Relation before, Relation after, bool directed) {
  std::vector<TriadMove> moves;
  for (Relation state = 0; state < 16; ++state) {
    if (!directed && (state % 4 % 3 != 0 || state / 4 % 3 != 0)) continue;
    const std::uint32_t from = statistic_of_triad(kinds, before, state, directed);
    const std::uint32_t to = statistic_of_triad(kinds, after, state, directed);
    if (from == to) continue;
    if (from != Factor::none) moves.push_back({state, from, -1});
    if (to != Factor::none) moves.push_back({state, to, 1});
  }
  return moves;
}

Term count_triads(std::vector<std::string> names, const TriadKinds& kinds, const Shape& shape) {
  const std::array by_return{triad_moves(kinds, 0, shape.directed ? 1 : mutual_relation, shape.directed),
                             triad_moves(kinds, 2, mutual_relation, true)};
  const bool only_closed =
      std::ranges::none_of(by_return[0], [](const TriadMove& move) { return move.state % 4 == 0; });
  Term term = dependent_term(std::move(names), [by_return](Scene& scene, Dyad dyad, bool tied, auto add) {
    const bool directed = scene.graph.shape().directed;
    const std::vector<TriadMove>& moves = by_return[directed && scene.graph.has(dyad.reversed()) ? 1 : 0];
    if (moves.empty()) return;
    const StateCounts counts =
        directed ? directed_third_actors(scene, dyad) : undirected_third_actors(scene, dyad, tied);
    for (const TriadMove& move : moves) add(move.statistic, move.sign * counts[move.state]);
  });
  const double triads = choose(shape.actors, 3);
  term.highest.assign(kinds.size(), triads);
  term.on_empty_graph.assign(kinds.size(), 0);
  const std::uint32_t of_empty = statistic_of_triad(kinds, 0, 0, shape.directed);
  if (of_empty != Factor::none) term.on_empty_graph[of_empty] = triads;
  term.closes_paths = !shape.bipartite();
  if (only_closed) return on_two_paths(std::move(term));
  return shape.directed ? term
                        : on_degrees(std::move(term), 2);  // directed degrees do not tell how many ties are mutual
}

Term triad_census(TermCall& call) {
  const std::vector<std::string> all = triad_names(call.shape);
  Expression choice = call.has("d") ? call.expression("d") : call.expression("levels");
  if (!call.given("d") && !call.given("levels")) {
    choice = parse_expression("-1");
  } else if (const Value given = evaluate(choice); given.type == Value::Type::number && !given.as_is) {
    choice = parse_expression("(" + deparse(choice) + ") + 1");  // statnet numbers the types from 0
  }
  std::vector<std::string> names;
  TriadKinds kinds;
  for (const std::size_t place : choose_levels(choice, all)) {
    names.push_back("triadcensus." + all[place]);
    kinds.push_back({all[place]});
  }
  return count_triads(names, kinds, call.shape);
}

Term balanced_triads(TermCall& call) { return count_triads({"balance"}, {{"102", "300", "1", "3"}}, call.shape); }

/// Both ties of each mutual pair that has a mutual partner.
Term simmelian_ties(TermCall& call) {
  const Network pairs{
      .shape = {call.shape.actors}, .labels = {}, .ties = {}, .missing = {}, .attributes = {}, .covariates = {}};
  Term term = symmetrized(build_terms(parse_expression(R"(Sum(2 ~ transitiveties, "ties"))"), pairs)[0],
                          Derivation::Merge::both);
  term.names = {"simmelianties"};
  return term;
}

}  // namespace

Declarations triad_terms() {
  constexpr Dependence general = Dependence::general;
  const auto of_kind = [](const char* name, const char* kind) {
    return [=](TermCall& call) { return count_triads({name}, {{kind}}, call.shape); };
  };
  return {
      {"triadcensus",
       {},
       {takes::levels(), takes::levels("d")},
       Suits::any,
       general,
       "Triads of each type but the empty one; types are named, or numbered from 0.",
       triad_census},
      {"balance",
       {},
       {},
       Suits::any,
       general,
       "Triads of type 102 or 300; if undirected, with one tie or three.",
       balanced_triads},
      {"opentriad", {}, {}, Suits::undirected, general, "Triads with exactly two ties.", of_kind("opentriad", "2")},
      {"simmelian", {}, {}, Suits::directed, general, "Triads with all six ties.", of_kind("simmelian", "300")},
      {"nearsimmelian", {}, {}, Suits::directed, general, "Triads with five ties.", of_kind("nearsimmelian", "210")},
      {"simmelianties",
       {},
       {},
       Suits::directed,
       general,
       "Ties in at least one triad with all six ties.",
       simmelian_ties},
  };
}

}  // namespace ergmpi
