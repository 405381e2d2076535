#include "engine/sampling/chain.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ergmpi {
namespace {

/// How many proposals each move makes in its turn. Turns are long enough for the processor to learn a move's
/// branches, and short beside the time that the network takes to change.
std::vector<std::uint32_t> turn_lengths(std::span<const WeightedMove> moves, const MoveTally& history, double ties) {
  std::vector<double> shares;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const MoveTally::Count count = index < history.moves.size() ? history.moves[index] : MoveTally::Count{};
    const double rate = (static_cast<double>(count.accepted) + 10) / (static_cast<double>(count.proposed) + 50);
    shares.push_back(moves[index].share * std::sqrt(rate + 0.001));
  }
  const double round = std::clamp(ties, 32.0, 512.0);
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  std::vector<std::uint32_t> lengths(shares.size());
  std::ranges::transform(shares, lengths.begin(),
                         [&](double share) { return static_cast<std::uint32_t>(std::ceil(round * share / total)); });
  return lengths;
}

}  // namespace

Chain::Chain(const Model& model, const Target& target, std::vector<Dyad> ties, Seed seed, const MoveTally& history)
    : state_(model, target, std::move(ties)),
      moves_(choose_moves(state_, history.scan, tally_.scan)),
      turn_length_(turn_lengths(moves_, history, static_cast<double>(model.ties().size()))),
      random_(seed),
      turn_(moves_.size() - 1) {
  tally_.moves.resize(moves_.size());
}

std::uint64_t Chain::advance(std::uint64_t proposals, std::uint32_t tie_limit) {
  std::uint64_t made = 0;
  while (made < proposals && state_.graph().tie_count() <= tie_limit) {
    if (left_in_turn_ == 0) {
      turn_ = (turn_ + 1) % moves_.size();
      left_in_turn_ = turn_length_[turn_];
    }
    const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(left_in_turn_, proposals - made));
    tally_.moves[turn_].accepted += moves_[turn_].move->run(state_, random_, count);
    tally_.moves[turn_].proposed += count;
    left_in_turn_ -= count;
    made += count;
  }
  return made;
}

}  // namespace ergmpi
