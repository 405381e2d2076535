#include "engine/companions/embed/embed.hpp"

#include <set>

#include "engine/companions/embed/tie_prediction.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

/// Ties are `within` likely in a "group", and rare between. A "hint" is right for two actors in three.
Network grouped_network(Actor actors, double within, std::uint64_t seed) {
  Network network = random_network({actors, false}, 0, seed);
  Random random(Seed{seed});
  for (const Dyad dyad : all_dyads(network.shape)) {
    if (random.uniform() < (dyad.tail % 3 == dyad.head % 3 ? within : 0.02)) network.ties.push_back(dyad);
  }
  Attribute hint{"hint", {}, "", {}, ""};
  for (Actor actor = 0; actor < actors; ++actor)
    hint.cells.emplace_back(1, 'a' + (random.below(2) == 0 ? actor : random.below(3)) % 3);
  network.attributes.push_back(std::move(hint));
  return network;
}

EmbedOptions quick_options(EmbedMethod method, bool supervised) {
  EmbedOptions options;
  options.method = method;
  options.dimensions = 8;
  options.walks = {{}, 10, 40, 5};
  if (method == EmbedMethod::graphsage) options.features = {"hint", "degree"};
  options.supervised = supervised;
  options.splits = 1;
  options.held_out = 0.2;
  options.label = "group";
  return options;
}

EmbedResult embedded(const Network& network, const EmbedOptions& options) {
  Team team;
  Observer silent;
  return embed(network, options, team, silent);
}

EmbedOptions each_method(int index) { return quick_options(static_cast<EmbedMethod>(std::min(index, 2)), index == 3); }

TEST_CASE("Equal scores count as half right") {
  const auto [auc, precision] = ranking_scores(as_vector(std::vector<double>{3, 2, 2, 1}), {true, true, false, false});
  CHECK(auc == Approx(3.5 / 4));
  CHECK(precision == Approx((1 + (2.0 / 3)) / 2));
  CHECK(ranking_scores(Vector::Zero(4), {true, false, false, false}) == std::array{0.5, 0.25});
}

TEST_CASE("A split keeps its test pairs from everything that is learnt") {
  const Shape shape = GENERATE(Shape{30, true}, Shape{30, false}, Shape{30, false, 10});
  Network network = random_network(shape, GENERATE(0.1, 0.7), 1);
  std::ranges::copy_if(all_dyads(shape), std::back_inserter(network.missing), [](Dyad dyad) { return dyad.tail == 3; });
  std::erase_if(network.ties, [](Dyad tie) { return tie.tail == 3; });
  const Graph whole(shape, network.ties);
  const PlainNetwork plain(network);
  Random random(Seed{2});
  const TieSplit split(plain, 0.2, random);

  std::set<Dyad> seen;
  for (const MarkedPairs* part : {&split.test, &split.training}) {
    for (std::size_t at = 0; at < part->pairs.size(); ++at) {
      const Dyad pair = part->pairs[at];
      REQUIRE((pair.tail < pair.head && shape.can_tie(pair.tail, pair.head) && seen.insert(pair).second));
      REQUIRE(part->tied[at] == (whole.has(pair) || whole.has(pair.reversed())));
      REQUIRE(std::ranges::binary_search(split.kept, pair) == (part == &split.training && part->tied[at]));
      REQUIRE_FALSE(std::ranges::binary_search(plain.missing, pair));
    }
  }
  CHECK(static_cast<double>(split.kept.size()) == Approx(0.8 * static_cast<double>(plain.ties.size())).margin(0.5));
}

TEST_CASE("Every method recovers planted groups") {
  const EmbedResult found = embedded(grouped_network(150, 0.3, 3), each_method(GENERATE(0, 1, 2, 3)));
  REQUIRE(found.ties.predictors[1] == "degree_product");
  CHECK(found.ties.scores[0][0] > 0.72);  // knowing the groups gives 0.81
  CHECK(found.ties.scores[0][1] < 0.55);
  CHECK(found.labels.scores[0][0] > 0.85);
  CHECK(found.labels.scores[0][1] < 0.45);
  CHECK(found.predicted[100] == 1);
}

TEST_CASE("Where there is nothing to learn, nothing held out is predicted") {
  EmbedOptions options = each_method(GENERATE(0, 1, 3));
  options.dimensions = 32;  // room to learn the training ties by heart
  options.splits = 2;
  options.epochs = 3;
  Network network = grouped_network(150, 0.02, 4);
  network.ties = random_network(network.shape, 0.08, 5).ties;
  if (options.supervised) options.features = {"size", "degree"};
  const EmbedResult found = embedded(network, options);
  CHECK(std::ranges::max(found.ties.scores[0]) < 0.59);
  CHECK(found.labels.scores[0][0] + found.labels.scores[0][3] < 2 * 0.5);
}

TEST_CASE("GraphSAGE places actors that it has never seen") {
  EmbedOptions options = quick_options(EmbedMethod::graphsage, false);
  options.splits = 0;
  options.features = {"hint"};
  const Network network = grouped_network(120, 0.3, 6);
  const EmbedResult trained = embedded(network, options);
  CHECK(trained.embedding.losses.back() < trained.embedding.losses.front());
  Observer silent;
  CHECK(embed_new_actors(network, trained.embedding, network.labels, silent).embedding.coordinates ==
        trained.embedding.coordinates);

  const EmbedResult grown = embed_new_actors(grouped_network(150, 0.24, 7), trained.embedding, network.labels, silent);
  REQUIRE(grown.new_actors.size() == 30);
  const auto lands_in_its_group = [&](Actor actor) {
    Eigen::Index nearest = 0;
    product(trained.embedding.coordinates, grown.embedding.coordinates.row(actor).transpose())
        .col(0)
        .maxCoeff(&nearest);
    return nearest % 3 == actor % 3;
  };
  CHECK(std::ranges::count_if(grown.new_actors, lands_in_its_group) >= 25);
}

}  // namespace
}  // namespace ergmpi::testing
