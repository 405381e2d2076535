#include "engine/companions/blocks/block_gof.hpp"

#include <algorithm>

#include "engine/companions/blocks/block_networks.hpp"
#include "engine/gof/given_networks.hpp"
#include "engine/parallel/team.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

struct FittedBlocks {
  struct Recipe {
    BlockData::Recipe data;
    Partition partition;

    void serialize(auto& archive) { archive(data, partition); }
  };

  explicit FittedBlocks(Recipe recipe) : data(recipe.data), state(data, std::move(recipe.partition)) {}

  BlockData data;
  BlockState state;
};

struct DrawFromBlocks {
  Seed seed;

  std::vector<Dyad> operator()(const FittedBlocks& fitted) const {
    Random random(seed);
    return draw_block_network(fitted.state, random);
  }
  void serialize(auto& archive) { archive(seed); }
};

std::vector<Dyad> filled_in(const Network& network, const std::vector<Dyad>& drawn) {
  std::vector<Dyad> ties = network.ties;
  std::ranges::set_intersection(drawn, network.missing, std::back_inserter(ties));
  std::ranges::sort(ties);
  return ties;
}

}  // namespace

void check_block_gof(const Network& network, const BlockGofOptions& options) {
  check_gof_tables(Model({network, "edges", ""}), options.tables);
  const auto each = static_cast<double>(sizeof(Dyad) * (network.ties.size() + 100));
  require_memory(3 * each * static_cast<double>(options.draws), "So many draws");
}

std::vector<GofTable> block_goodness_of_fit(const Network& network, const Blockmodel& model,
                                            const BlockGofOptions& options, Team& team, Observer& observer,
                                            const NetworkSink& sink) {
  const auto fitted = team.share<FittedBlocks>(
      FittedBlocks::Recipe{{network.shape, network.ties, network.missing, model.degree_corrected}, model.block_of});
  std::vector<std::vector<Dyad>> observed;
  std::vector<std::vector<Dyad>> simulated;
  team.farm(
      fitted, options.draws, [&](std::size_t draw) { return DrawFromBlocks{options.seed.then("gof").then(draw)}; },
      [&](std::size_t draw, std::vector<Dyad> ties) {
        if (draw == 0 || !network.missing.empty()) observed.push_back(filled_in(network, ties));
        simulated.push_back(std::move(ties));
        observer.progress("Drawing networks", static_cast<double>(draw + 1) / static_cast<double>(options.draws));
      });
  if (sink) sink(tie_lists(simulated));
  return compare_networks(Model({network, "edges", ""}), options.tables, observed, simulated, team);
}

}  // namespace ergmpi
