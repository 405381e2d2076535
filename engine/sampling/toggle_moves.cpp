#include "engine/sampling/toggle_moves.hpp"

#include <array>
#include <utility>

#include "engine/sampling/lookahead.hpp"
#include "engine/sampling/repeated.hpp"
#include "engine/sampling/toggles.hpp"
#include "engine/sampling/two_paths.hpp"

namespace ergmpi {
namespace {

template <class Births>
class BirthDeath final : public Move {
 public:
  explicit BirthDeath(std::shared_ptr<const Births> births) : births_(std::move(births)) {}

  [[gnu::flatten]] std::uint32_t run(ChainState& state, Random& random, std::uint32_t proposals) override {
    if (births_->empty()) return 0;
    Random local = random;
    std::uint32_t accepted = 0;
    for (bool growing = local.below(2) == 0; proposals > 0; --proposals) {
      if (growing ? try_birth(state, local) : try_death(state, local)) {
        ++accepted;
      } else {
        growing = !growing;
      }
    }
    random = local;
    return accepted;
  }

 private:
  bool try_birth(ChainState& state, Random& random) {
    const Dyad dyad = untied_.next(*births_, state, random);
    if (state.graph().has(dyad) || !state.permits(dyad, false)) return false;
    const double hastings = 1 / (births_->probability(dyad) * (state.free_ties() + 1));
    if (!accept(state.weigh(dyad, false), hastings, random)) return false;
    state.add(dyad);
    return true;
  }

  bool try_death(ChainState& state, Random& random) {
    if (state.free_ties() == 0) return false;
    const std::uint32_t index = tied_.next(state, state.fixed_ties(), random, nullptr).index;
    const Dyad dyad = state.graph().ties()[index];
    const double hastings = births_->probability(dyad) * state.free_ties();
    if (hastings == 0 || !state.permits(dyad, true) || !accept(state.weigh(dyad, true), hastings, random)) return false;
    state.remove_at(index);
    return true;
  }

  std::shared_ptr<const Births> births_;
  BirthsAhead<Births> untied_;
  TiesAhead tied_;
};

/// Toggles a dyad that was reached from a uniform tie by a route that the toggle leaves alone, so that the Hastings
/// ratio is the ties before over the ties after.
bool try_toggle_beside_tie(Dyad dyad, ChainState& state, Random& random) {
  const bool tied = state.graph().has(dyad);
  if (!state.permits(dyad, tied)) return false;
  const double ties = state.graph().tie_count();
  if (!accept(state.weigh(dyad, tied), ties / (ties + 1 - (2 * static_cast<int>(tied))), random)) return false;
  state.commit(dyad, tied);
  return true;
}

bool try_two_path(TiesAhead& ties, ChainState& state, Random& random) {
  const Graph& graph = state.graph();
  if (graph.tie_count() == 0) return false;
  const auto path = [&](TiePick pick) { return two_path_from(graph, graph.ties()[pick.index], Digits(pick.word)); };
  const auto dyad = path(ties.next(state, 0, random, [&](TiePick pick) { return path(pick).value_or(Dyad{}); }));
  return dyad && try_toggle_beside_tie(*dyad, state, random);
}

bool try_reciprocation(TiesAhead& ties, ChainState& state, Random& random) {
  if (state.graph().tie_count() == 0) return false;
  const Dyad tie = state.graph().ties()[ties.next(state, 0, random, nullptr).index];
  return try_toggle_beside_tie(tie.reversed(), state, random);
}

/// The tie's own pair in another layer; or the ends of a two-path that goes on from it, in any layers.
bool try_across_layers(bool by_paths, ChainState& state, Random& random) {
  const Graph& graph = state.graph();
  if (graph.tie_count() == 0) return false;
  const PartIndex& layers = state.model().parts();
  const Dyad tie = graph.ties()[random.below(graph.tie_count())];
  Digits digits(random);
  auto [start, end] = layers.local(digits.below(2) == 0 ? tie : tie.reversed());
  std::uint32_t layer = (layers.part_of(tie.tail) + 1 + digits.below(layers.count() - 1)) % layers.count();
  if (by_paths) {
    const auto onward =
        graph.neighbours(layers.whole(digits.below(layers.count()), end), static_cast<Side>(digits.below(2)));
    if (onward.empty()) return false;
    end = layers.local(onward[digits.below(onward.size())]);
    layer = digits.below(layers.count());
    if (digits.below(2) == 0) std::swap(start, end);
  }
  return start != end && try_toggle_beside_tie(layers.whole(layer, layers.shape(0).dyad(start, end)), state, random);
}

/// Adds or removes a dyad together with `twin_of` it, which must lead back with the same chance.
bool try_twins(const CellBirths& births, ChainState& state, Random& random, auto twin_of) {
  const bool tied = random.below(2) == 0;
  if (tied ? state.free_ties() == 0 : births.empty()) return false;
  const Dyad dyad = tied ? state.graph().ties()[state.random_free_tie(random)] : births.draw(random);
  const Dyad twin = twin_of(dyad);
  if (state.graph().has(dyad) != tied || state.graph().has(twin) != tied) return false;
  if (!state.permits(dyad, tied) || !state.permits(twin, tied)) return false;  // they share no bounded degree

  const double birth = births.probability(dyad) + births.probability(twin);
  const double death = 2.0 / (state.free_ties() + (tied ? 0 : 2));
  const std::array<Toggle, 2> both{{{dyad, tied}, {twin, tied}}};
  return try_toggles(both, tied ? birth / death : death / birth, state, random);
}

}  // namespace

std::unique_ptr<Move> birth_death_move(std::shared_ptr<const CellBirths> births) {
  return std::make_unique<BirthDeath<CellBirths>>(std::move(births));
}

std::unique_ptr<Move> birth_death_move(std::shared_ptr<const ListBirths> births) {
  return std::make_unique<BirthDeath<ListBirths>>(std::move(births));
}

std::unique_ptr<Move> mutual_pair_move(std::shared_ptr<const CellBirths> births) {
  return repeated([births = std::move(births)](ChainState& state, Random& random) {
    return try_twins(*births, state, random, [](Dyad dyad) { return dyad.reversed(); });
  });
}

std::unique_ptr<Move> two_layer_move(std::shared_ptr<const CellBirths> births) {
  return repeated([births = std::move(births)](ChainState& state, Random& random) {
    const PartIndex& layers = state.model().parts();
    return try_twins(*births, state, random, [&](Dyad dyad) {
      const auto shift = static_cast<std::uint32_t>(1 + random.below(layers.count() - 1));
      return layers.whole((layers.part_of(dyad.tail) + shift) % layers.count(), layers.local(dyad));
    });
  });
}

std::unique_ptr<Move> cross_layer_move(bool by_paths) {
  return repeated([by_paths](ChainState& state, Random& random) { return try_across_layers(by_paths, state, random); });
}

std::unique_ptr<Move> two_path_move() {
  return repeated(
      [ties = TiesAhead()](ChainState& state, Random& random) mutable { return try_two_path(ties, state, random); });
}

std::unique_ptr<Move> reciprocation_move() {
  return repeated([ties = TiesAhead()](ChainState& state, Random& random) mutable {
    return try_reciprocation(ties, state, random);
  });
}

}  // namespace ergmpi
