#include "engine/sampling/toggle_moves.hpp"

#include <utility>

#include "engine/sampling/repeated.hpp"
#include "engine/sampling/two_paths.hpp"

namespace ergmpi {
namespace {

template <class Births>
bool try_birth(const Births& births, ChainState& state, Random& random) {
  const Dyad dyad = births.draw(random);
  if (state.graph().has(dyad) || !state.permits(dyad, false)) return false;
  if (!accept(state.weigh(dyad, false), 1 / (births.probability(dyad) * (state.free_ties() + 1)), random)) return false;
  state.add(dyad);
  return true;
}

template <class Births>
bool try_death(const Births& births, ChainState& state, Random& random) {
  if (state.free_ties() == 0) return false;
  const std::uint32_t index = state.random_free_tie(random);
  const Dyad dyad = state.graph().ties()[index];
  const double hastings = births.probability(dyad) * state.free_ties();
  if (hastings == 0 || !state.permits(dyad, true) || !accept(state.weigh(dyad, true), hastings, random)) return false;
  state.remove_at(index);
  return true;
}

template <class Births>
class BirthDeath final : public Move {
 public:
  explicit BirthDeath(std::shared_ptr<const Births> births) : births_(std::move(births)) {}

  [[gnu::flatten]] std::uint32_t run(ChainState& state, Random& random, std::uint32_t proposals) override {
    if (births_->empty()) return 0;
    Random local = random;
    const Births& births = *births_;
    std::uint32_t accepted = 0;
    for (bool growing = local.below(2) == 0; proposals > 0; --proposals) {
      if (growing ? try_birth(births, state, local) : try_death(births, state, local)) {
        ++accepted;
      } else {
        growing = !growing;
      }
    }
    random = local;
    return accepted;
  }

 private:
  std::shared_ptr<const Births> births_;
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

bool try_two_path(ChainState& state, Random& random) {
  const auto dyad = draw_two_path(state.graph(), random);
  return dyad && try_toggle_beside_tie(*dyad, state, random);
}

bool try_reciprocation(ChainState& state, Random& random) {
  const auto ties = state.graph().ties();
  return !ties.empty() && try_toggle_beside_tie(ties[random.below(ties.size())].reversed(), state, random);
}

bool try_mutual_pair(const CellBirths& births, ChainState& state, Random& random) {
  const bool tied = random.below(2) == 0;
  if (tied ? state.free_ties() == 0 : births.empty()) return false;
  const Dyad dyad = tied ? state.graph().ties()[state.random_free_tie(random)] : births.draw(random);
  const Dyad reverse = dyad.reversed();
  if (state.graph().has(dyad) != tied || state.graph().has(reverse) != tied) return false;
  if (!state.permits(dyad, tied) || !state.permits(reverse, tied)) return false;  // they share no bounded degree

  const double birth = births.probability(dyad) + births.probability(reverse);
  const double death = 2.0 / (state.free_ties() + (tied ? 0 : 2));
  const double first = state.toggle(dyad, tied);
  if (accept(first + state.weigh(reverse, tied), tied ? birth / death : death / birth, random)) {
    state.commit(reverse, tied);
    return true;
  }
  state.toggle(dyad, !tied);
  return false;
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
    return try_mutual_pair(*births, state, random);
  });
}

std::unique_ptr<Move> two_path_move() {
  return repeated([](ChainState& state, Random& random) { return try_two_path(state, random); });
}

std::unique_ptr<Move> reciprocation_move() {
  return repeated([](ChainState& state, Random& random) { return try_reciprocation(state, random); });
}

}  // namespace ergmpi
