#include "engine/companions/blocks/blocks.hpp"

#include <cmath>
#include <map>

#include "engine/companions/blocks/block_gof.hpp"
#include "engine/companions/blocks/block_networks.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

/// The attribute "group" is the actor's number modulo 3.
Network planted_network(Shape shape, const std::function<double(Dyad)>& chance) {
  Network network = random_network(shape, 0, 1);
  Random random(Seed{2});
  for (const Dyad dyad : all_dyads(shape)) {
    if (random.uniform() < chance(dyad)) network.ties.push_back(dyad);
  }
  return network;
}

void hide_dyads(Network& network, const std::function<bool(Dyad)>& hidden) {
  std::ranges::copy_if(all_dyads(network.shape), std::back_inserter(network.missing), hidden);
  std::erase_if(network.ties, hidden);
}

Blockmodel blocks_of(const Network& network, BlockOptions options = {}) {
  Team team;
  Observer silent;
  options.starts = 2;
  options.cross_tabs = {"group"};
  return find_blocks(network, options, team, silent);
}

/// Dyad by dyad, as the model is defined.
double defined_loglik(const Network& network, const BlockData& data, const Partition& partition) {
  const auto cell_of = [&](Dyad dyad) { return network.shape.dyad(partition[dyad.tail], partition[dyad.head]); };
  const auto weight = [&](Dyad dyad) { return data.weight(dyad.tail, 0) * data.weight(dyad.head, data.opposite(0)); };
  std::vector<Dyad> observed = all_dyads(network.shape);
  std::erase_if(observed, [&](Dyad dyad) { return data.missing().has(dyad); });
  std::map<Dyad, BlockCell> cells;
  for (const Dyad dyad : observed)
    cells[cell_of(dyad)] = cells[cell_of(dyad)] + BlockCell{data.ties().has(dyad) ? 1.0 : 0, weight(dyad)};
  double total = 0;
  for (const Dyad dyad : observed) {
    const double mean = weight(dyad) > 0 ? cells[cell_of(dyad)].rate() * weight(dyad) : 0;
    if (data.degree_corrected()) total -= mean;
    if (data.ties().has(dyad)) total += std::log(mean);
    if (!data.ties().has(dyad) && !data.degree_corrected()) total += std::log(1 - mean);
  }
  for (Actor actor = 0; actor < network.shape.actors; ++actor) {
    const Actor of_mode = data.mode(actor) == 0 && network.shape.bipartite()
                              ? network.shape.first_mode
                              : network.shape.actors - network.shape.first_mode;
    total += std::log(static_cast<double>(std::ranges::count(partition, partition[actor])) / of_mode);
  }
  return total;
}

TEST_CASE("The gains of moves and mergers are those of the defined likelihood") {
  const Shape shape = GENERATE(Shape{20, true}, Shape{20, false}, Shape{20, false, 8});
  Network network = random_network(shape, 0.3, 4);
  hide_dyads(network, [](Dyad dyad) { return (dyad.tail + (2 * dyad.head)) % 7 == 0; });
  const BlockData data({shape, network.ties, network.missing, GENERATE(false, true)});
  Partition partition;
  for (Actor actor = 0; actor < shape.actors; ++actor)
    partition.push_back((actor % 3) + (data.mode(actor) == 0 ? 0 : 3));
  BlockState state(data, partition);
  BlockState::Dyads dyads;
  for (Actor actor = 0; actor < shape.actors; ++actor) {
    const double before = defined_loglik(network, data, state.partition());
    REQUIRE(state.loglik() == Approx(before).epsilon(1e-12));
    const Block from = state.partition()[actor];
    const Block to = (from / 3 * 3) + ((from + 1) % 3);
    Partition merged = state.partition();
    std::ranges::replace(merged, from, to);
    REQUIRE(state.gain_of_merging(from, to) == Approx(BlockState(data, merged).icl() - state.icl()).margin(1e-9));
    if (state.size(from) == 1) continue;
    state.gather(actor, dyads);
    const double gain = state.gain_of_leaving(actor, dyads) + state.gain_of_joining(actor, dyads, to);
    state.move(actor, dyads, to);
    REQUIRE(gain == Approx(defined_loglik(network, data, state.partition()) - before).margin(1e-9));
  }
}

TEST_CASE("The ICL of two cliques") {
  const Blockmodel model =
      blocks_of(planted_network({12, false}, [](Dyad dyad) { return dyad.tail / 6 == dyad.head / 6 ? 1 : 0; }));
  CHECK(model.icl == Approx((12 * std::log(0.5)) - (1.5 * std::log(66)) - (0.5 * std::log(12))));
  CHECK(model.density == std::vector<double>{1, 0, 0, 1});
  CHECK(model.ties == std::vector<double>{15, 0, 0, 15});
  CHECK(model.certainty[0] == Approx(1));
}

TEST_CASE("Planted blocks are recovered, with their number") {
  const auto in_a_cycle = [](Dyad dyad) { return (dyad.tail + 1) % 3 == dyad.head % 3 ? 0.4 : 0.03; };
  const auto alike = [](Dyad dyad) { return dyad.tail % 3 == dyad.head % 3 ? 0.5 : 0.05; };
  BlockOptions options;
  options.degree_corrected = GENERATE(false, true);
  Network network;
  SECTION("communities") { network = planted_network({90, false}, alike); }
  SECTION("opposites") {
    network = planted_network({90, false}, [&](Dyad dyad) { return 0.55 - alike(dyad); });
  }
  SECTION("a directed cycle") { network = planted_network({90, true}, in_a_cycle); }
  SECTION("actors who did not answer") {
    network = planted_network({90, true}, alike);
    hide_dyads(network, [](Dyad dyad) { return dyad.tail < 30; });
  }
  const Blockmodel model = blocks_of(network, options);
  CHECK(model.blocks() == 3);
  CHECK(adjusted_rand_index(model.cross_tabs[0]) > 0.95);
}

TEST_CASE("Each mode has blocks of its own") {
  const Blockmodel model = blocks_of(
      planted_network({90, false, 45}, [](Dyad dyad) { return dyad.tail % 3 == dyad.head % 3 ? 0.8 : 0.05; }));
  CHECK(model.sizes == std::vector<std::uint64_t>(6, 15));
  CHECK(std::isnan(model.density[1]));
}

TEST_CASE("Noise has one block, unless more are asked for") {
  const Network network = random_network({80, false}, 0.1, 5);
  CHECK(blocks_of(network).blocks() == 1);
  BlockOptions options;
  options.blocks = {4, 6};
  CHECK(blocks_of(network, options).block_counts == std::vector<std::uint64_t>{4, 5, 6});
  options.blocks = {80, 80};
  CHECK(blocks_of(network, options).blocks() == 80);
}

TEST_CASE("Degree correction sees communities where the plain model sets hubs apart") {
  const auto activity = [](Actor actor) { return actor % 4 == 0 ? 1 : 0.25; };
  const Network network = planted_network({300, false}, [&](Dyad dyad) {
    return activity(dyad.tail) * activity(dyad.head) * (dyad.tail % 3 == dyad.head % 3 ? 1 : 0.15);
  });
  BlockOptions options;
  CHECK(blocks_of(network, options).blocks() > 3);
  options.degree_corrected = true;
  CHECK(adjusted_rand_index(blocks_of(network, options).cross_tabs[0]) > 0.95);
}

TEST_CASE("Networks are drawn with the model's chances") {
  const Shape shape = GENERATE(Shape{9, true}, Shape{9, false});
  const Network network = random_network(shape, 0.4, 6);
  const BlockData data({shape, network.ties, {}, GENERATE(false, true)});
  const BlockState state(data, {0, 0, 0, 0, 1, 1, 1, 1, 1});
  constexpr int draws = 2000;
  Random random(Seed{7});
  std::map<Dyad, double> shares;
  for (int draw = 0; draw < draws; ++draw) {
    for (const Dyad tie : draw_block_network(state, random)) shares[tie] += 1.0 / draws;
  }
  for (const Dyad dyad : all_dyads(shape)) {
    const double rate = state.row(state.partition()[dyad.tail], 0)[state.partition()[dyad.head]].rate();
    const double mean = rate * data.weight(dyad.tail, 0) * data.weight(dyad.head, data.opposite(0));
    CHECK(shares[dyad] == Approx(std::min(mean, 1.0)).margin(0.045));
  }
  CHECK(shares.size() == shape.dyad_count());
}

TEST_CASE("Goodness of fit fills in unobserved dyads") {
  Network network = random_network({40, true}, 0.2, 8);
  hide_dyads(network, [](Dyad dyad) { return dyad.tail < 20; });
  Team team;
  Observer silent;
  const GofTable ties = block_goodness_of_fit(network, blocks_of(network), {"model", 100, {}}, team, silent).front();
  CHECK(ties.observed[0] == Approx(2 * static_cast<double>(network.ties.size())).epsilon(0.02));
  CHECK(ties.p[0] > 0.5);
}

}  // namespace
}  // namespace ergmpi::testing
