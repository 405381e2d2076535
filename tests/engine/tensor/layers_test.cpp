#include <cmath>
#include <map>
#include <numbers>

#include "engine/companions/overlap/overlap.hpp"
#include "engine/companions/tensor/als.hpp"
#include "engine/companions/tensor/cp_model.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

/// A value of 0 is no tie, and NaN is unobserved.
LayerStack stack_of(Shape shape, std::size_t layers, const std::function<double(Dyad, std::size_t)>& value_of) {
  LayerStack stack{shape, random_network(shape, 0, 1).labels, std::vector<std::string>(layers), {}};
  for (std::size_t layer = 0; layer < layers; ++layer) {
    LayerStack::Relation& relation = stack.layers.emplace_back();
    for (const Dyad dyad : all_dyads(shape)) {
      const double value = value_of(dyad, layer);
      if (value != 0) (std::isnan(value) ? relation.missing : relation.ties).push_back(dyad);
      if (value > 0) relation.values.push_back(value);
    }
  }
  return stack;
}

Overlaps overlaps_of(const LayerStack& stack, std::size_t draws) {
  Team team;
  Observer silent;
  return measure_overlaps(stack, {{}, draws, {}}, team, silent);
}

CpModel cp_model_of(const LayerStack& stack, CpOptions options = {}) {
  Team team;
  Observer silent;
  options.scaled = false;
  options.starts = 3;
  return fit_cp_model(stack, options, team, silent);
}

double wave(std::size_t item, std::size_t items, double turns) {
  return std::cos(2 * std::numbers::pi * turns * static_cast<double>(item) / static_cast<double>(items));
}

TEST_CASE("Overlap is counted over the dyads that both layers observe, at each threshold") {
  const std::vector<std::map<Dyad, double>> values{{{{0, 1}, 1}, {{0, 2}, 5}, {{1, 2}, 2}, {{2, 3}, std::nan("")}},
                                                   {{{0, 1}, 2}, {{0, 2}, std::nan("")}, {{0, 3}, 1}, {{2, 3}, 3}}};
  const Overlaps found = overlaps_of(
      stack_of({4, false}, 2,
               [&](Dyad dyad, std::size_t layer) { return values[layer].contains(dyad) ? values[layer].at(dyad) : 0; }),
      0);
  REQUIRE(found.thresholds == std::vector<double>{1, 2});
  CHECK(found.pairs[1].dyads == 4);
  CHECK(found.pairs[1].jaccard() == Approx(1.0 / 3));
  CHECK(found.pairs[1].lift() == 1);
  CHECK(found.pairs[5].lift() == 0);
  CHECK(std::isnan(Overlap{4, 0, 2, 0}.lift()));
}

TEST_CASE("Rewiring tells busy actors from shared ties") {
  const Shape shape = GENERATE(Shape{40, true}, Shape{40, false}, Shape{40, false, 20});
  const auto draw = [](Dyad dyad, std::size_t stream) {
    const double chance = (dyad.tail % 4 == 0 ? 0.9 : 0.25) * (dyad.head % 4 == 0 ? 0.9 : 0.25);
    return Random(Seed{stream}.then(dyad.tail).then(dyad.head)).uniform() < chance ? 1.0 : 0;
  };
  // The second layer is drawn apart from the first, and the third is a copy of half of it.
  const Overlaps found =
      overlaps_of(stack_of(shape, 3,
                           [&](Dyad dyad, std::size_t layer) {
                             if (layer == 2 && dyad.tail == 1) return std::nan("");
                             return draw(dyad, layer == 2 && (dyad.tail + dyad.head) % 2 == 1 ? 0 : layer);
                           }),
                  100);
  CHECK(found.pairs[1].lift() > 1.4);
  CHECK(found.pairs[1].null_lift() == Approx(1).margin(0.2));
  CHECK(found.pairs[1].p > 0.05);
  CHECK(found.pairs[2].p < 0.03);
  CHECK(found.pairs[6].p < 0.03);
}

TEST_CASE("The null is uniform over the networks with those degrees") {
  // Each actor has one partner. Of the 15 pairings, 3 hold any one tie; 12 avoid the unobserved one, and 3 of them do.
  const bool with_gap = GENERATE(false, true);
  const Overlaps found = overlaps_of(stack_of({6, false}, 2,
                                              [&](Dyad dyad, std::size_t layer) {
                                                if (layer == 1) return dyad == Dyad{0, 1} ? 1.0 : 0;
                                                if (with_gap && dyad == Dyad{0, 2}) return std::nan("");
                                                return dyad.tail / 2 == dyad.head / 2 ? 1.0 : 0;
                                              }),
                                     1000);
  CHECK(found.pairs[1].null_mean == Approx(with_gap ? 0.25 : 0.2).margin(0.035));
}

TEST_CASE("The RSS is that of the observed cells, and falls") {
  const Shape shape = GENERATE(Shape{9, true}, Shape{9, false}, Shape{9, false, 4});
  Random random(Seed{1});
  const SparseArray array =
      array_of_layers(stack_of(shape, 3,
                               [&](Dyad /*dyad*/, std::size_t /*layer*/) {
                                 return random.below(10) == 0 ? std::nan("") : static_cast<double>(random.below(3));
                               }),
                      true);
  double last = HUGE_VAL;
  for (const int cycles : {1, 2, 3, 10, 40}) {
    const CpPoint point = alternate_least_squares(array, 2, {0, cycles}, Seed{2});
    double rss = 0;
    for (std::size_t fold = 0; fold < 3; ++fold) {  // together they hold each observed cell once
      for (const ArrayCell& cell : ArrayFold(array, fold, 3, Seed{3}).held)
        rss += std::pow(cell.value - point.predict(cell), 2);
    }
    CHECK(point.rss == Approx(rss).epsilon(1e-9));
    CHECK(point.rss < last);
    last = point.rss;
  }
}

TEST_CASE("A fold learns nothing of its held-out cells, from either side") {
  const Actor actors = GENERATE(20, 500);  // the zeros of the larger are sampled
  const SparseArray array =
      array_of_layers(stack_of({actors, false}, 2,
                               [](Dyad dyad, std::size_t layer) { return dyad.head - dyad.tail == layer + 1 ? 1 : 0; }),
                      false);
  const ArrayFold fold(array, 1, 5, Seed{4});
  double represented = 0;
  std::size_t leaks = 0;
  for (const auto& [at, value] : fold.held) {
    const std::array mirror{at[1], at[0], at[2]};
    leaks += std::ranges::binary_search(fold.training.filled, mirror, {}, &ArrayCell::at) ? 1 : 0;
    leaks += std::ranges::binary_search(fold.training.gaps, mirror, {}, &ArrayCell::at) ? 0 : 1;
    represented += value == 0 ? fold.weight_of_zero : 1;
  }
  CHECK(leaks == 0);
  CHECK(represented == Approx(2.0 * actors * (actors - 1) / 5).epsilon(actors > 100 ? 0.03 : 0.3));
}

TEST_CASE("Planted components are recovered, with their number") {
  constexpr Actor actors = 24;
  const std::vector<std::array<double, 2>> in_layer{{1, 0}, {0.8, 0.4}, {0, 0.5}, {-0.5, 0.3}};
  const double strength = GENERATE(0, 1);
  Random random(Seed{5});
  const CpModel model = cp_model_of(stack_of({actors, true}, 4, [&](Dyad dyad, std::size_t layer) {
    const double pattern = (in_layer[layer][0] * wave(dyad.tail, actors, 1) * wave(dyad.head, actors, 2)) +
                           (in_layer[layer][1] * wave(dyad.tail, actors, 3) * wave(dyad.head, actors, 1));
    return std::expm1(2 + (0.05 * dyad.tail) + (strength * pattern) + (0.3 * random.uniform()));
  }));
  REQUIRE(model.rank() == (strength == 0 ? 0 : 2));
  if (strength == 0) return;
  CHECK(model.diagnosis.empty());
  CHECK(model.starts_at_best == 3);
  CHECK(model.share_explained() > 0.9);
  CHECK(model.weights[0] == Approx(12 * std::sqrt(1.89)).epsilon(0.03));
  CHECK(model.weights[1] == Approx(12 * std::sqrt(0.5)).epsilon(0.05));
  double agreement = 0;
  for (std::size_t actor = 0; actor < actors; ++actor)
    agreement += model.senders[(2 * actor) + 1] * wave(actor, actors, 3) / std::sqrt(12);
  CHECK(std::abs(agreement) > 0.99);
  CHECK(model.sender_effects[4] - model.sender_effects[0] == Approx(0.05).margin(0.06));
}

TEST_CASE("A hub's ties do not send a component off along the diagonal") {
  const LayerStack stack = stack_of(
      {30, false}, 2, [](Dyad dyad, std::size_t /*layer*/) { return dyad.tail == 0 && dyad.head < 10 ? 1 : 0; });
  CpOptions options;
  options.lowest_rank = options.highest_rank = 1;
  const CpModel model = cp_model_of(stack, options);
  CHECK(model.diagnosis.empty());
  CHECK(model.share_explained() > 0.4);
}

TEST_CASE("Components that diverge are no estimate") {
  // The array a∘a∘b + a∘b∘a + b∘a∘a has rank 3, and is a limit of arrays of rank 2.
  const LayerStack stack = stack_of({12, false, 6}, 2, [](Dyad dyad, std::size_t layer) {
    const auto term = [&](double first, double second) {
      return wave(dyad.tail, 6, first) * wave(dyad.head, 6, second);
    };
    return std::expm1(3 + (layer == 0 ? term(1, 2) + term(2, 1) : term(1, 1)));
  });
  CpOptions options;
  options.lowest_rank = options.highest_rank = 2;
  CHECK_FALSE(cp_model_of(stack, options).diagnosis.empty());
}

}  // namespace
}  // namespace ergmpi::testing
