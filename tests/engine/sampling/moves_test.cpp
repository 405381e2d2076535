#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/sampling/chain.hpp"
#include "engine/sampling/rewire_move.hpp"
#include "engine/sampling/scan_move.hpp"
#include "engine/sampling/toggle_moves.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

constexpr Shape five{5, false, 0};
constexpr Shape six{6, false, 0};
constexpr Shape three_directed{3, true, 0};
constexpr Shape four_directed{4, true, 0};
constexpr Shape two_mode{7, false, 3};

/// Twice what independent draws would show, which a wrong Hastings ratio or an unreachable network exceeds.
double tolerance(const SampleSpace& space, int draws) {
  double sum = 0;
  for (const auto& [ties, probability] : space.probabilities()) sum += std::sqrt(probability * (1 - probability));
  return 0.004 + (0.8 * sum / std::sqrt(draws));
}

void check_chain(const Model& model, const Target& target, std::uint64_t interval = 40) {
  constexpr int draws = 20'000;
  const SampleSpace space(model, target);
  REQUIRE(space.probabilities().size() > 1);
  Chain tuning(model, target, model.ties(), Seed{0});
  tuning.advance(1000);
  Chain chain(model, target, model.ties(), Seed{1}, tuning.tally());
  chain.advance(1000);
  const auto next = [&] {
    chain.advance(interval);
    return chain.state().graph().ties();
  };
  CHECK(space.distance_from(next, draws) < tolerance(space, draws));

  const std::vector<double> recounted = model.statistics(chain.state().graph().ties(), target.coefficients);
  for (std::size_t k = 0; k < recounted.size(); ++k) {
    CHECK(chain.state().statistics()[k] == Approx(recounted[k]).margin(1e-6));
  }
}

/// Each move alone must keep the target. It may not reach every network, so it takes turns with births and deaths,
/// which get too few proposals to hide its faults.
void check_each_move(const Model& model, const Target& target) {
  constexpr int draws = 12'000;
  const SampleSpace space(model, target);
  ChainState state(model, target, model.ties());
  const auto births = std::make_shared<const CellBirths>(state);
  ScanTally tally;
  std::vector<std::unique_ptr<Move>> moves;
  moves.push_back(birth_death_move(births));
  moves.push_back(scan_move(state, {}, tally));
  moves.push_back(two_path_move());
  if (model.shape().directed) {
    moves.push_back(reciprocation_move());
    moves.push_back(mutual_pair_move(births));
  }
  Random random(Seed{2});
  for (std::size_t index = 0; index < moves.size(); ++index) {
    CAPTURE(index);
    const auto next = [&] {
      moves.front()->run(state, random, 25);
      moves[index]->run(state, random, 25);
      return state.graph().ties();
    };
    CHECK(space.distance_from(next, draws) < tolerance(space, draws));
  }
}

}  // namespace

TEST_CASE("each move keeps the exact distribution, from near empty to near complete") {
  const double edges = GENERATE(-3.0, -0.5, 2.5);
  CAPTURE(edges);
  check_each_move(*model_of(random_network({4, false, 0}, 0.4, 1), "edges + nodematch('group') + triangle"),
                  {{edges, 1, 0.7}, {}, false});
  check_each_move(*model_of(random_network(three_directed, 0.4, 2), "edges + nodeocov('size') + mutual + ttriple"),
                  {{edges, -0.6, 1.2, 0.4}, {}, false});
}

TEST_CASE("chains draw each network with its exact probability") {
  SECTION("undirected") {
    check_chain(*model_of(random_network(five, 0.4, 1), "edges + edgecov('near') + gwesp(0.5, TRUE) + degree(1:2)"),
                {{-1.5, 1, 0.6, 0.5, -0.5}, {}, false});
  }
  SECTION("directed") {
    check_chain(*model_of(random_network(four_directed, 0.3, 1), "edges + mutual + gwesp(0.3, TRUE)"),
                {{-2.2, 1.5, 0.4}, {}, false});
  }
  SECTION("two-mode") {
    check_chain(*model_of(random_network({5, false, 2}, 0.4, 1), "edges + nodecov('size') + kstar(2)"),
                {{-1, 0.4, -0.3}, {}, false});
  }
  SECTION("tapered") {
    check_chain(*model_of(random_network(five, 0.4, 1), "edges + triangle"), {{-1, 1.5}, {{3, 1}, {0.1, 0.3}}, false});
  }
  SECTION("only mutual pairs") {
    constexpr double never = -std::numeric_limits<double>::infinity();
    check_chain(*model_of(random_network(three_directed, 0, 1), "edges + asymmetric"), {{0.3, never}, {}, false}, 200);
  }
  SECTION("imputing") {
    Network network = random_network(four_directed, 0.5, 3);
    network.missing = {{0, 1}, {0, 2}, {0, 3}, {2, 1}};
    std::erase_if(network.ties, [&](Dyad tie) { return std::ranges::binary_search(network.missing, tie); });
    check_chain(*model_of(network, "edges + mutual + ttriple"), {{-1, 1, 0.4}, {}, true});
  }
}

TEST_CASE("a scan mixes dyads at even odds") {
  check_chain(*model_of(random_network(three_directed, 0.5, 1), "edges + mutual"), {{0, 0}, {}, false});
}

TEST_CASE("a scan keeps the exact distribution across the words of long rows") {
  const auto [actors, directed] = GENERATE(table<Actor, bool>({{70, false}, {130, true}, {260, false}}));
  CAPTURE(actors);
  Network network = random_network({actors, directed, 0}, 0, 1);
  std::vector<std::string>& groups = network.attributes[0].cells;
  std::ranges::fill(groups, "idle");
  groups[1] = groups[64] = groups[actors - 1] = "active";
  if (!directed) groups[63] = "active";
  check_chain(*model_of(network, "edges + triangle", "blocks('group', levels2=-1)"), {{-1, 0.5}, {}, false},
              actors / 4);
}

TEST_CASE("each constraint, alone and in pairs, is sampled over its whole space") {
  const auto [shape, constraints] = GENERATE(table<Shape, std::string>({
      {five, "edges"},
      {six, "degrees"},
      {five, "bd(maxout=3)"},
      {five, "bd(minout=1, maxout=3)"},
      {five, "edges + bd(minout=1, maxout=3)"},
      {five, "blocks('group', levels2=2)"},
      {five, "fixedas(near)"},
      {five, "fixallbut(near)"},
      {five, "edges + fixedas(near)"},
      {four_directed, "edges + fixallbut(near)"},
      {six, "edges + blocks('group', levels2=c(1, 4))"},
      {six, "degrees + blocks('group', levels2=1)"},
      {five, "bd(maxout=3) + fixallbut(near)"},
      {four_directed, "edges"},
      {four_directed, "odegrees"},
      {four_directed, "idegrees"},
      {four_directed, "degrees"},
      {four_directed, "odegrees + bd(maxin=2)"},
      {four_directed, "idegrees + blocks('group', levels2=2)"},
      {four_directed, "edges + bd(maxout=2, maxin=2)"},
      {four_directed, "bd(minout=1, maxout=2, maxin=2)"},
      {two_mode, "b1degrees"},
      {two_mode, "b2degrees"},
      {two_mode, "b1degrees + b2degrees"},
      {two_mode, "b2degrees + bd(maxout=3)"},
      {two_mode, "edges + blocks('group', levels2=1:2)"},
  }));
  CAPTURE(constraints, shape.directed, shape.first_mode);
  Network network = random_network(shape, 0, 4);
  if (shape.bipartite()) {
    network.ties = {{0, 3}, {0, 4}, {1, 4}, {1, 5}, {2, 6}};
  } else if (shape.directed) {
    network.ties = {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 0}};
  } else {
    network.ties = {{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}};
    if (shape.actors > 5) network.ties.push_back({4, 5});
  }
  const std::string closure = shape.bipartite() ? "kstar(2)" : "triangle";
  check_chain(*model_of(network, "edges + absdiff('size') + " + closure, constraints), {{-0.4, -0.8, 0.4}, {}, false},
              60);
}

TEST_CASE("rewiring keeps the exact distribution, with no trails to hide its faults") {
  const auto [shape, constraints] = GENERATE(table<Shape, std::string>(
      {{six, "degrees"}, {four_directed, "odegrees"}, {four_directed, "idegrees"}, {{5, true, 0}, "degrees"}}));
  CAPTURE(constraints, shape.directed);
  Network network = random_network(shape, 0, 4);
  network.ties = {{0, 1}, {0, 2}, {1, 2}, {2, 3}};
  if (shape.actors > 4) network.ties.push_back({3, 4});
  if (shape.actors > 5) network.ties.insert(network.ties.end(), {{3, 5}, {4, 5}});
  if (shape.directed) network.ties.push_back({shape.actors - 1, 0});
  const auto model = model_of(network, "nodematch('group') + absdiff('size') + triangle", constraints);
  const Target target{{1, -0.8, 0.5}, {}, false};
  const SampleSpace space(*model, target);
  ChainState state(*model, target, model->ties());
  const auto move = rewire_move(state);
  Random random(Seed{3});
  const auto next = [&] {
    move->run(state, random, 80);
    return state.graph().ties();
  };
  CHECK(space.distance_from(next, 20'000) < tolerance(space, 20'000));
}

TEST_CASE("proposals that are drawn ahead keep the exact means on a large network") {
  constexpr Actor actors = Graph::max_actors_with_rows + 8;
  Network network;
  network.shape = {actors, true, 0};
  network.labels.resize(actors);
  const auto model = model_of(network, "edges + mutual + ttriple");
  const Target target{{-10, 8, 0}, {}, false};
  const double single = std::exp(-10.0);
  const double both = std::exp(-12.0);
  const double pairs = 0.5 * actors * (actors - 1) / (1 + (2 * single) + both);
  Chain chain(*model, target, {}, Seed{4});
  chain.advance(200'000);
  constexpr int draws = 20;
  std::vector<double> mean(2);
  for (int draw = 0; draw < draws; ++draw) {
    chain.advance(50'000);
    for (std::size_t k = 0; k < 2; ++k) mean[k] += chain.state().statistics()[k] / draws;
  }
  CHECK(mean[0] == Approx(2 * pairs * (single + both)).epsilon(0.015));
  CHECK(mean[1] == Approx(pairs * both).epsilon(0.08));
}

TEST_CASE("a directed triangle can be reversed under fixed degrees") {
  Network network = random_network(three_directed, 0, 1);
  network.ties = {{0, 1}, {1, 2}, {2, 0}};
  check_chain(*model_of(network, "edgecov('near')", "degrees"), {{0.5}, {}, false}, 200);
}

TEST_CASE("blockdiag keeps ties within blocks") {
  check_chain(*model_of(random_network(six, 0, 1), "edges + isolates", "blockdiag('group')"), {{0.3, 0.5}, {}, false});
}

TEST_CASE("births from binned classes are corrected to the exact odds") {
  const auto model = model_of(random_network({1100, false, 0}, 0.001, 5), "edges + absdiff('size') + edgecov('near')");
  const Target target{{-6, -1.5, 3}, {}, false};
  Chain chain(*model, target, model->ties(), Seed{3});
  REQUIRE_FALSE(chain.state().table().exact());

  std::vector<double> expected(3);
  SparseRow row;
  for (const Dyad dyad : all_dyads(model->shape())) {
    row.clear();
    model->append_dyad_weights(dyad, row);
    const double probability = 1 / (1 + std::exp(-dot(row, target.coefficients)));
    for (const SparseEntry& entry : row) expected[entry.index] += probability * entry.value;
  }
  constexpr int draws = 200;
  std::vector<double> mean(3);
  chain.advance(100'000);
  for (int draw = 0; draw < draws; ++draw) {
    chain.advance(15'000);
    for (std::size_t k = 0; k < 3; ++k) mean[k] += chain.state().statistics()[k] / draws;
  }
  for (std::size_t k = 0; k < 3; ++k) CHECK(mean[k] == Approx(expected[k]).margin(5 * std::sqrt(expected[k] / draws)));
}

TEST_CASE("a network outside its constraints is refused, with the actors named") {
  Network network = random_network(five, 0, 1);
  network.ties = {{0, 1}, {0, 2}, {0, 3}};
  CHECK_THROWS_WITH(model_of(network, "edges", "~bd(maxout=2)"), ContainsSubstring("1 has 3 (maxout is 2)"));
  CHECK_THROWS_WITH(model_of(network, "edges", "blockdiag('group')"), ContainsSubstring("1 and 2 are tied"));
  CHECK_THROWS_WITH(model_of(network, "edges", "odegrees"), ContainsSubstring("directed"));
  CHECK_THROWS_WITH(model_of(network, "edges", "degress"), ContainsSubstring("Did you mean 'degrees'?"));
}

}  // namespace ergmpi::testing
