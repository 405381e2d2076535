#include "engine/sampling/chain.hpp"

#include <algorithm>
#include <utility>

namespace ergmpi {
namespace {

std::vector<double> shares_of(std::span<const WeightedMove> moves) {
  std::vector<double> shares(moves.size());
  std::ranges::transform(moves, shares.begin(), &WeightedMove::share);
  return shares;
}

}  // namespace

Chain::Chain(const Model& model, const Target& target, std::vector<Dyad> ties, Seed seed, const MoveTally& history)
    : state_(model, target, std::move(ties)),
      moves_(choose_moves(state_, history.scan, tally_.scan)),
      turns_(shares_of(moves_), history, static_cast<double>(model.ties().size())),
      random_(seed) {}

std::uint64_t Chain::advance(std::uint64_t proposals, std::uint32_t tie_limit) {
  return turns_.take(
      proposals, tally_, [&] { return exceeds(tie_limit); },
      [&](std::size_t move, std::uint32_t count) { return moves_[move].move->run(state_, random_, count); });
}

}  // namespace ergmpi
