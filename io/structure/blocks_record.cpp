#include "io/structure/blocks_record.hpp"

#include <algorithm>
#include <array>

#include "io/result/cross_tab_record.hpp"
#include "io/result/network_record.hpp"

namespace ergmpi {
namespace {

constexpr std::array<std::pair<const char*, std::vector<double> Blockmodel::*>, 3> block_tables{
    {{"ties", &Blockmodel::ties}, {"density", &Blockmodel::density}, {"affinity", &Blockmodel::affinity}}};

}  // namespace

void write_blocks(const Group& result, const Blockmodel& model) {
  const Group group = result.create_group("blocks");
  group.set("degree_corrected", model.degree_corrected);
  group.write_scalar("icl", model.icl);
  group.write_scalar("loglik", model.loglik);
  group.write("block", model.block_of);
  group.write("certainty", model.certainty);
  group.write("sizes", model.sizes);
  for (const auto& [name, field] : block_tables)
    group.write<double>(name, model.*field, {model.blocks(), model.blocks()});
  const Group memberships = group.create_group("memberships");
  memberships.write("actor", model.memberships.actors);
  memberships.write("block", model.memberships.blocks);
  memberships.write("probability", model.memberships.probabilities);
  group.write("block_counts", model.block_counts);
  group.write("icl_by_count", model.icl_by_count);
  group.write("start_icls", model.start_icls);
  group.set("starts_at_best", model.starts_at_best);
  write_cross_tabs(group, model.cross_tabs);
}

Blockmodel read_blocks(const Group& result) {
  const Group group = result.group("blocks");
  const Actor actors = read_shape(result).actors;
  Blockmodel model;
  model.degree_corrected = group.get<bool>("degree_corrected");
  model.icl = group.read_scalar<double>("icl");
  model.loglik = group.read_scalar<double>("loglik");
  model.block_of = group.read<std::uint32_t>("block", actors);
  model.certainty = group.read<double>("certainty", actors);
  model.sizes = group.read<std::uint64_t>("sizes");
  if (actors == 0 || std::ranges::max(model.block_of) >= model.blocks())
    group.refuse("an actor's block does not exist");
  for (const auto& [name, field] : block_tables)
    model.*field = group.read<double>(name, model.blocks() * model.blocks());
  model.block_counts = group.read<std::uint64_t>("block_counts");
  model.icl_by_count = group.read<double>("icl_by_count", model.block_counts.size());
  model.start_icls = group.read<double>("start_icls");
  model.starts_at_best = group.get<std::uint64_t>("starts_at_best");
  model.cross_tabs = read_cross_tabs(group, model.blocks());
  return model;
}

}  // namespace ergmpi
