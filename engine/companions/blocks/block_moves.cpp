#include "engine/companions/blocks/block_moves.hpp"

#include <algorithm>
#include <numeric>

#include "engine/companions/blocks/shortlist.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t rivals_to_weigh = 3;

/// Above a temperature of 0, a move may also lose, as in Metropolis's rule. Returns the gain.
double sweep(BlockState& state, double temperature, Random& random) {
  Shortlist shortlist(state);
  BlockState::Dyads dyads;
  const auto rates = static_cast<double>(state.data().sides() * state.blocks());
  double total = 0;
  for (const Actor actor : random_order(state.partition().size(), random)) {
    const double size = state.size(state.partition()[actor]);
    if (size == 1) continue;
    const double bearable = temperature > 0 ? -temperature * std::log(1 - random.uniform()) : -1e-7;
    // A block's rates flatter its own actors, the more so the fewer they are.
    const std::span<const Block> rivals = shortlist.for_actor(actor, rivals_to_weigh, bearable + (2 * rates / size));
    if (rivals.empty()) continue;
    state.gather(actor, dyads);
    const double leaving = state.gain_of_leaving(actor, dyads);
    for (const Block rival : rivals) {
      const double gain = leaving + state.gain_of_joining(actor, dyads, rival);
      if (gain < -bearable) continue;
      state.move(actor, dyads, rival);
      total += gain;
      break;
    }
  }
  return total;
}

/// The power method on the covariance of some actors' rows of the adjacency matrix, in time that grows with their ties.
class Bisector {
 public:
  explicit Bisector(const BlockData& data) : data_(data) { columns_.fill(std::vector<double>(data.shape().actors)); }

  /// A few steps from a random start leave a mixture of the leading components, so that splits vary.
  Vector component(std::span<const Actor> members, Random& random) {
    const bool by_pattern_alone = data_.degree_corrected() || random.below(2) == 0;
    Vector values(members.size());
    Vector mass = Vector::Ones(values.size());
    for (Eigen::Index at = 0; at < values.size(); ++at) {
      values[at] = random.uniform();
      if (by_pattern_alone) for_each_tie(members[at], [&](double& /*column*/, double /*weight*/) { ++mass[at]; });
    }
    const Vector start = values;
    for (std::uint64_t steps = random.below(most_steps);; --steps) {
      values.array() -= values.dot(mass) / mass.sum();
      values.normalize();
      if (steps == 0) return values + (1e-9 * start);  // which orders the actors that are alike
      multiply(members, values);
      values.array() /= mass.array();
    }
  }

 private:
  static constexpr std::uint64_t most_steps = 20;

  /// A tie with a hub says less about an actor.
  void for_each_tie(Actor actor, auto visit) {
    for (std::size_t index = 0; index < data_.sides(); ++index) {
      const auto side = static_cast<Side>(index);
      for (const Actor partner : data_.ties().neighbours(actor, side)) {
        visit(columns_[index][partner], 1 / (2.0 + data_.ties().degree(partner, opposite(side))));
      }
    }
  }

  void multiply(std::span<const Actor> members, Vector& values) {
    for (const Actor member : members) for_each_tie(member, [](double& column, double /*weight*/) { column = 0; });
    for (Eigen::Index at = 0; at < values.size(); ++at) {
      for_each_tie(members[at], [value = values[at]](double& column, double weight) { column += weight * value; });
    }
    for (Eigen::Index at = 0; at < values.size(); ++at) {
      double sum = 0;
      for_each_tie(members[at], [&](const double& column, double /*weight*/) { sum += column; });
      values[at] = sum;
    }
  }

  const BlockData& data_;
  std::array<std::vector<double>, 2> columns_;
};

}  // namespace

void refine(BlockState& state, double tolerance, Random& random) {
  constexpr int most_sweeps = 100;
  for (int sweeps = 0; sweeps < most_sweeps; ++sweeps) {
    if (sweep(state, 0, random) <= tolerance) return;
  }
}

void anneal(BlockState& state, double temperature, int sweeps, Random& random) {
  for (int left = sweeps; left > 0; --left) sweep(state, temperature * left / sweeps, random);
}

BlockState merge_blocks(const BlockState& state, std::size_t most) {
  struct Merger {
    double gain;
    Block block;
    Block into;
  };
  Shortlist shortlist(state);
  std::vector<Merger> mergers;
  for (Block block = 0; block < state.blocks(); ++block) {
    for (const Block into : shortlist.for_block(block, 2 * rivals_to_weigh)) {
      mergers.push_back({state.gain_of_merging(block, into), block, into});
    }
  }
  std::ranges::stable_sort(mergers, std::greater{}, &Merger::gain);

  std::vector<Block> successor(state.blocks());
  std::iota(successor.begin(), successor.end(), 0);
  std::vector<bool> taken(state.blocks());
  for (const auto [gain, block, into] : mergers) {
    if (most == 0 || (gain <= 0 && mergers.front().gain > 0)) break;
    if (taken[block] || taken[into]) continue;
    taken[block] = taken[into] = true;
    successor[block] = into;
    --most;
  }
  Partition merged = state.partition();
  for (Block& block : merged) block = successor[block];
  return {state.data(), std::move(merged)};
}

BlockState split_blocks(const BlockState& state, std::size_t most, Random& random) {
  Partition split = state.partition();
  const std::vector<std::vector<Actor>> members = members_of_groups(split, state.blocks());
  Bisector bisector(state.data());
  Block next = state.blocks();
  for (const Block block : random_order(state.blocks(), random)) {
    if (members[block].size() < 2 || next == state.blocks() + most) continue;
    const Vector values = bisector.component(members[block], random);
    const double mean = values.mean();
    for (Eigen::Index at = 0; at < values.size(); ++at) {
      if (values[at] > mean) split[members[block][at]] = next;
    }
    ++next;
  }
  return {state.data(), std::move(split)};
}

}  // namespace ergmpi
