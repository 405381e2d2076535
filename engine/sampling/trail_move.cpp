#include "engine/sampling/trail_move.hpp"

#include <algorithm>
#include <array>

#include "engine/sampling/toggles.hpp"

namespace ergmpi {
namespace {

/// Each tied step of a trail is a uniform free tie, and an end that no tie supplies is a uniform actor. The reverse
/// proposal is the same trail with tied and untied steps exchanged.
class TrailMove final : public Move {
 public:
  explicit TrailMove(const Model& model) : shape_(model.shape()), constraints_(model.constraints()) {
    for (const Side side : {Side::out, Side::in}) {
      if (!constraints_.fixes_degrees(shape_, side)) open_sides_.push_back(side);
    }
    closed_share_ = open_sides_.empty() ? 1 : 0.15;
  }

  std::uint32_t run(ChainState& state, Random& random, std::uint32_t proposals) override {
    std::uint32_t accepted = 0;
    for (; proposals > 0; --proposals) accepted += propose(state, random) && try_steps(state, random) ? 1 : 0;
    return accepted;
  }

 private:
  /// Where tails and heads are different things, a trail goes from one side to the other and back.
  [[nodiscard]] bool has_sides() const { return shape_.directed || shape_.bipartite(); }
  [[nodiscard]] std::pair<Actor, Actor> first_and_count(Side side) const {
    if (!shape_.bipartite()) return {0, shape_.actors};
    return side == Side::out ? std::pair(0U, shape_.first_mode)
                             : std::pair(shape_.first_mode, shape_.actors - shape_.first_mode);
  }

  static std::size_t lengthened(std::size_t length, std::size_t by, Random& random) {
    while (random.below(5) == 0) length += by;
    return length;
  }

  bool propose(const ChainState& state, Random& random) {
    steps_.clear();
    hastings_ = 1;
    if (random.uniform() < closed_share_)
      return add_trail(state, random, lengthened(4, 2, random), Side::out, true, true);

    const Side side = open_sides_[random.below(open_sides_.size())];
    const bool tied_first = random.below(2) == 0;
    if (!constraints_.fixed_tie_count)
      return add_trail(state, random, lengthened(2, 1, random), side, tied_first, false);
    if (open_sides_.size() == 1 || random.below(8) != 0) {
      return add_trail(state, random, lengthened(2, 2, random), side, tied_first, false);
    }
    // A trail of odd length gains or loses a tie, so it needs a second that does the opposite.
    return add_trail(state, random, lengthened(1, 2, random), side, tied_first, false) &&
           add_trail(state, random, lengthened(1, 2, random), side, !tied_first, false);
  }

  bool add_trail(const ChainState& state, Random& random, std::size_t length, Side first_side, bool tied_first,
                 bool closed) {
    const auto side_at = [&](std::size_t place) { return place % 2 == 0 ? first_side : opposite(first_side); };
    const auto is_tied = [&](std::size_t step) { return (step % 2 == 0) == tied_first; };
    actors_.resize(length + 1);
    for (std::size_t step = tied_first ? 0 : 1; step < length; step += 2) {
      if (state.free_ties() == 0) return false;
      const Dyad tie = state.graph().ties()[state.random_free_tie(random)];
      const bool tail_first = has_sides() ? side_at(step) == Side::out : random.below(2) == 0;
      actors_[step] = tail_first ? tie.tail : tie.head;
      actors_[step + 1] = tail_first ? tie.head : tie.tail;
    }
    if (closed) {
      actors_[length] = actors_[0];
    } else {
      choose_end(actors_[0], side_at(0), is_tied(0), random);
      choose_end(actors_[length], side_at(length), is_tied(length - 1), random);
    }
    for (std::size_t step = 0; step < length; ++step) {
      const Dyad along{actors_[step], actors_[step + 1]};
      const Dyad facing = side_at(step) == Side::out ? along : along.reversed();
      if (!add_step(state, {shape_.dyad(facing.tail, facing.head), is_tied(step)})) return false;
    }
    return true;
  }

  void choose_end(Actor& end, Side side, bool supplied_by_tie, Random& random) {
    const auto [first, count] = first_and_count(side);
    hastings_ *= supplied_by_tie ? 1.0 / count : count;
    if (!supplied_by_tie) end = first + static_cast<Actor>(random.below(count));
  }

  bool add_step(const ChainState& state, Toggle step) {
    const Dyad dyad = step.dyad;
    if (!step.tied && (dyad.tail == dyad.head || state.graph().has(dyad) || !state.is_free(dyad))) return false;
    if (std::ranges::find(steps_, dyad, &Toggle::dyad) != steps_.end()) return false;
    steps_.push_back(step);
    return true;
  }

  [[nodiscard]] bool keeps_bounds(const Graph& graph, Actor actor, Side side) const {
    std::uint32_t degree = graph.degree(actor, side);
    for (const auto& [dyad, tied] : steps_) {
      const bool as_tail = dyad.tail == actor && (!shape_.directed || side == Side::out);
      const bool as_head = dyad.head == actor && (!shape_.directed || side == Side::in);
      if (as_tail || as_head) degree = tied ? degree - 1 : degree + 1;
    }
    return constraints_.bounds_on(shape_, side).hold(actor, degree);
  }

  bool try_steps(ChainState& state, Random& random) {
    const auto in_bounds = [&](const Toggle& step) {
      return keeps_bounds(state.graph(), step.dyad.tail, Side::out) &&
             keeps_bounds(state.graph(), step.dyad.head, Side::in);
    };
    if (!open_sides_.empty() && !std::ranges::all_of(steps_, in_bounds)) return false;

    const double ways = has_sides() ? 1 : 2;  // in which a tie can lie on a trail
    const auto removals = static_cast<double>(std::ranges::count(steps_, true, &Toggle::tied));
    const double ties_after = state.free_ties() + static_cast<double>(steps_.size()) - (2 * removals);
    for (const Toggle& step : steps_) hastings_ *= step.tied ? ways * state.free_ties() : 1 / (ways * ties_after);

    return try_toggles(steps_, hastings_, state, random);
  }

  Shape shape_;
  const Constraints& constraints_;
  std::vector<Side> open_sides_;  ///< where degrees may change, and so a trail may end
  double closed_share_;
  std::vector<Actor> actors_;
  std::vector<Toggle> steps_;
  double hastings_ = 1;
};

}  // namespace

std::unique_ptr<Move> trail_move(const Model& model) { return std::make_unique<TrailMove>(model); }

}  // namespace ergmpi
