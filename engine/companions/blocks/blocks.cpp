#include "engine/companions/blocks/blocks.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

#include "engine/clustering/optima.hpp"
#include "engine/companions/blocks/block_moves.hpp"
#include "engine/companions/blocks/block_search.hpp"
#include "engine/companions/blocks/block_summary.hpp"
#include "engine/network/named_columns.hpp"
#include "engine/parallel/team.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

struct AdvanceSearch {
  BlockSearch search;
  BlockRange range;
  Seed seed;

  BlockSearch operator()(const BlockData& data) const {
    BlockSearch advanced = search;
    advanced.advance(data, range, seed);
    return advanced;
  }
  void serialize(auto& archive) { archive(search, range, seed); }
};

BlockRange block_range(const Shape& shape, const BlockOptions& options) {
  const BlockRange possible{shape.bipartite() ? 2U : 1U, std::min<std::size_t>(shape.actors, max_blocks), false};
  if (!options.blocks) return possible;
  const auto [fewest, most] = *options.blocks;
  if (most > possible.most) {
    throw InputError(fmt::format("--blocks can be at most {}{}.", possible.most,
                                 possible.most == shape.actors ? ", the number of actors" : ""));
  }
  if (most < possible.fewest) throw InputError("Each mode has blocks of its own, so --blocks must be at least 2.");
  return {std::max(fewest, possible.fewest), most, true};
}

std::vector<BlockSearch> run_searches(const Shared<BlockData>& data, const BlockRange& range, std::size_t starts,
                                      Seed seed, Team& team, Observer& observer) {
  std::vector<BlockSearch> searches(starts);
  std::vector<std::size_t> active(starts);
  std::iota(active.begin(), active.end(), 0);
  for (std::size_t round = 1; !active.empty(); ++round) {
    team.farm(
        data, active.size(),
        [&](std::size_t at) { return AdvanceSearch{searches[active[at]], range, seed.then(active[at])}; },
        [&](std::size_t at, BlockSearch search) {
          searches[active[at]] = std::move(search);
          observer.progress(fmt::format("Search, round {}", round),
                            static_cast<double>(at + 1) / static_cast<double>(active.size()));
        });
    std::erase_if(active, [&](std::size_t start) { return searches[start].finished(); });
  }
  return searches;
}

void record_search(std::vector<double> curve, const BlockRange& range, const std::vector<double>& start_icls,
                   Blockmodel& model) {
  curve[model.blocks()] = model.icl;
  for (std::size_t blocks = 0; blocks < curve.size(); ++blocks) {
    // Among many blocks, a dip in the curve only shows where the search passed in haste.
    const bool dips = blocks > 20 && curve[blocks] < std::min(std::ranges::max(std::span(curve).first(blocks)),
                                                              std::ranges::max(std::span(curve).subspan(blocks)));
    if (std::isinf(curve[blocks]) || (dips && !range.every)) continue;
    model.block_counts.push_back(blocks);
    model.icl_by_count.push_back(curve[blocks]);
  }
  model.start_icls = start_icls;
  model.starts_at_best = count_optima(start_icls).front().starts;
}

}  // namespace

Blockmodel find_blocks(const Network& network, const BlockOptions& options, Team& team, Observer& observer) {
  if (network.ties.empty()) throw InputError("The network has no ties, so nothing can tell blocks apart.");
  for (const std::string& name : options.cross_tabs) attribute_named(network, name);
  const BlockRange range = block_range(network.shape, options);
  const std::size_t size = network.shape.actors + network.ties.size();
  const std::size_t starts = options.starts.value_or(std::clamp<std::size_t>(200'000 / size, 4, 100));
  require_memory(static_cast<double>(starts) * ((sizeof(Block) * static_cast<double>(network.shape.actors)) + 500),
                 fmt::format("{} starts", starts));

  const auto data =
      team.share<BlockData>(BlockData::Recipe{network.shape, network.ties, network.missing, options.degree_corrected});
  BestOfStarts<BlockSearch> found;
  std::vector<double> curve;
  for (BlockSearch& search : run_searches(data, range, starts, options.seed.then("start"), team, observer)) {
    curve.resize(std::max(curve.size(), search.icl_by_blocks.size()), -HUGE_VAL);
    std::ranges::transform(search.icl_by_blocks, curve, curve.begin(), std::ranges::max);
    found.add(std::move(search));
  }

  BlockState best(*data, std::move(found.best.best));
  Random random(options.seed.then("polish"));
  refine(best, 0, random);
  Blockmodel model = summarise_blocks({*data, best.partition()});
  record_search(std::move(curve), range, found.logliks, model);
  for (const std::string& name : options.cross_tabs) {
    const Attribute& attribute = attribute_named(network, name);
    model.cross_tabs.push_back(cross_tabulate(name, attribute.cells, model.block_of, model.blocks()));
  }
  if (starts > 1 && model.starts_at_best == 1) {
    observer.warn(
        fmt::format("Only 1 of {} starts reached the best ICL, so the partition is one of many that are "
                    "nearly as good; the next start ended {:.1f} lower. More --starts may find a better one.",
                    starts, found.best.loglik - count_optima(found.logliks)[1].loglik));
  }
  if (range.fewest < range.most && model.blocks() == range.most && range.most < network.shape.actors) {
    observer.warn(fmt::format("The ICL is highest at {} blocks, the most that were allowed.", range.most));
  }
  return model;
}

}  // namespace ergmpi
