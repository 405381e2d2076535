#include "engine/sampling/toggle_moves.hpp"

#include <utility>

namespace ergmpi {
namespace {

/// Makes a move of a proposal: anything that tries one step on a state and says whether it was taken.
template <class Proposal>
class Repeated final : public Move {
 public:
  explicit Repeated(Proposal proposal) : proposal_(std::move(proposal)) {}

  [[gnu::flatten]] std::uint32_t run(ChainState& state, Random& random, std::uint32_t proposals) override {
    Random local = random;  // the compiler can see that no tracker touches a copy
    std::uint32_t accepted = 0;
    for (std::uint32_t count = 0; count < proposals; ++count) accepted += proposal_(state, local) ? 1 : 0;
    random = local;
    return accepted;
  }

 private:
  Proposal proposal_;
};

template <class Proposal>
std::unique_ptr<Move> repeated(Proposal proposal) {
  return std::make_unique<Repeated<Proposal>>(std::move(proposal));
}

std::uint32_t random_free_tie(const ChainState& state, Random& random) {
  return state.fixed_ties() + static_cast<std::uint32_t>(random.below(state.free_ties()));
}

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
  const std::uint32_t index = random_free_tie(state, random);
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
  const Graph& graph = state.graph();
  if (graph.tie_count() == 0) return false;
  Digits digits(random);
  const Dyad tie = graph.ties()[digits.below(graph.tie_count())];
  const std::uint32_t from_head = digits.below(2);
  const Actor start = tie.tail ^ ((tie.tail ^ tie.head) & -from_head);
  const Actor middle = tie.tail ^ tie.head ^ start;

  // Any other tie of the middle actor, on the side that holds the start or, if directed, on the opposite side.
  const auto near_side = static_cast<Side>(1 - from_head);
  const auto near = graph.neighbours(middle, near_side);
  const auto far = graph.shape().directed ? graph.neighbours(middle, opposite(near_side)) : std::span<const Actor>();
  const std::size_t choices = far.size() + near.size() - 1;
  if (choices == 0) return false;
  const std::uint32_t choice = digits.below(choices);
  const bool is_far = choice < far.size();
  Actor end = *(is_far ? far.data() + choice : near.data() + (choice - far.size()));
  if (end == start) {
    if (is_far) return false;
    end = near.back();
  }
  return try_toggle_beside_tie(graph.shape().dyad(start, end), state, random);
}

bool try_reciprocation(ChainState& state, Random& random) {
  const auto ties = state.graph().ties();
  return !ties.empty() && try_toggle_beside_tie(ties[random.below(ties.size())].reversed(), state, random);
}

bool try_mutual_pair(const CellBirths& births, ChainState& state, Random& random) {
  const bool tied = random.below(2) == 0;
  if (tied ? state.free_ties() == 0 : births.empty()) return false;
  const Dyad dyad = tied ? state.graph().ties()[random_free_tie(state, random)] : births.draw(random);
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
