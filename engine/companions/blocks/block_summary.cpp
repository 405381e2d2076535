#include "engine/companions/blocks/block_summary.hpp"

#include <algorithm>

#include "engine/companions/blocks/shortlist.hpp"

namespace ergmpi {
namespace {

void add_memberships(const BlockState& state, Blockmodel& model) {
  constexpr std::size_t most_rivals = 50;
  constexpr double least_probability = 1e-4;
  const auto rates = static_cast<double>(state.data().sides() * state.blocks());
  Shortlist shortlist(state);
  BlockState::Dyads dyads;
  for (Actor actor = 0; actor < state.partition().size(); ++actor) {
    const Block own = state.partition()[actor];
    state.gather(actor, dyads);
    const double leaving = state.gain_of_leaving(actor, dyads);
    std::vector<std::pair<Block, double>> gains{{own, 0}};
    for (const Block rival : shortlist.for_actor(actor, most_rivals, 12 + (4 * rates / state.size(own)))) {
      gains.emplace_back(rival, leaving + state.gain_of_joining(actor, dyads, rival));
    }
    std::ranges::sort(gains);
    const double highest = std::ranges::max(gains, {}, &std::pair<Block, double>::second).second;
    double total = 0;
    for (const auto& [block, gain] : gains) total += std::exp(gain - highest);
    model.certainty.push_back(std::exp(-highest) / total);
    for (const auto& [block, gain] : gains) {
      const double probability = std::exp(gain - highest) / total;
      if (probability < least_probability) continue;
      model.memberships.actors.push_back(actor);
      model.memberships.blocks.push_back(block);
      model.memberships.probabilities.push_back(probability);
    }
  }
}

void add_cells(const BlockState& state, Blockmodel& model) {
  const BlockData& data = state.data();
  const BlockData uncorrected({data.shape(),
                               {data.ties().ties().begin(), data.ties().ties().end()},
                               {data.missing().ties().begin(), data.missing().ties().end()},
                               false});
  const BlockState counted(uncorrected, state.partition());
  const auto can_tie = [&](Block a, Block b) { return !data.shape().bipartite() || state.mode(a) != state.mode(b); };
  BlockCell whole;
  for (Block a = 0; a < state.blocks(); ++a) {
    for (Block b = 0; b < state.blocks(); ++b) {
      const BlockCell cell = can_tie(a, b) ? state.row(a, 0)[b] : BlockCell{};
      whole = whole + cell;
      model.ties.push_back(a == b && !data.shape().directed ? cell.ties / 2 : cell.ties);
      model.density.push_back((can_tie(a, b) ? counted.row(a, 0)[b] : BlockCell{}).rate());
      model.affinity.push_back(cell.rate());
    }
  }
  for (double& affinity : model.affinity) affinity /= whole.rate();
}

}  // namespace

Blockmodel summarise_blocks(const BlockState& state) {
  Blockmodel model;
  model.degree_corrected = state.data().degree_corrected();
  model.icl = state.icl();
  model.loglik = state.loglik();
  model.block_of = state.partition();
  for (Block block = 0; block < state.blocks(); ++block)
    model.sizes.push_back(static_cast<std::uint64_t>(state.size(block)));
  add_cells(state, model);
  add_memberships(state, model);
  return model;
}

}  // namespace ergmpi
