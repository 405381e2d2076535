#include "io/structure/layers_record.hpp"

#include <algorithm>
#include <functional>

#include "io/result/network_record.hpp"

namespace ergmpi {
namespace {

void write_overlaps(const Group& group, const Overlaps& overlaps, std::size_t layers) {
  group.write("thresholds", overlaps.thresholds);
  group.set("draws", overlaps.draws);
  std::vector<double> values(overlaps.pairs.size());
  const auto write = [&](const char* name, auto member) {
    std::ranges::transform(overlaps.pairs, values.begin(), member);
    group.write<double>(name, values, {overlaps.thresholds.size(), layers, layers});
  };
  for (const auto& [name, field] : overlap_counts) write(name, field);
  for (const auto& [name, measure] : overlap_measures) write(name, measure);
}

Overlaps read_overlaps(const Group& group, std::size_t layers) {
  Overlaps overlaps{group.read<double>("thresholds"), {}, group.get<std::uint64_t>("draws")};
  if (overlaps.thresholds.empty() || layers < 2) group.refuse("it has no pairs of layers");
  for (const auto& [name, field] : overlap_counts) {
    const std::vector<double> values = group.read<double>(name, overlaps.thresholds.size() * layers * layers);
    overlaps.pairs.resize(values.size());
    for (std::size_t at = 0; at < values.size(); ++at) overlaps.pairs[at].*field = values[at];
  }
  return overlaps;
}

void write_cp_model(const Group& group, const CpModel& model) {
  const std::size_t layers = model.means.size();
  const std::size_t senders = model.sender_effects.size() / layers;
  const std::size_t receivers = model.receiver_effects.size() / layers;
  group.write("weights", model.weights);
  group.write<double>("senders", model.senders, {senders, model.rank()});
  group.write<double>("receivers", model.receivers, {receivers, model.rank()});
  group.write<double>("layers", model.layers, {layers, model.rank()});
  group.write("scales", model.scales);
  group.write("means", model.means);
  group.write<double>("sender_effects", model.sender_effects, {senders, layers});
  group.write<double>("receiver_effects", model.receiver_effects, {receivers, layers});
  group.write_scalar("rss", model.rss);
  group.write_scalar("additive_rss", model.additive_rss);
  group.write("start_rss", model.start_rss);
  group.set("starts_at_best", model.starts_at_best);
  group.write("ranks", model.ranks);
  group.write("held_out_share", model.held_out_share);
  group.write("held_out_std_error", model.held_out_std_error);
}

CpModel read_cp_model(const Group& group, const LayersRecord& record) {
  CpModel model;
  model.weights = group.read<double>("weights");
  model.senders = group.read<double>("senders", record.senders.size() * model.rank());
  model.receivers = group.read<double>("receivers", record.receivers.size() * model.rank());
  model.layers = group.read<double>("layers", record.names.size() * model.rank());
  model.rss = group.read_scalar<double>("rss");
  model.additive_rss = group.read_scalar<double>("additive_rss");
  model.start_rss = group.read<double>("start_rss");
  model.starts_at_best = group.get<std::uint64_t>("starts_at_best");
  model.ranks = group.read<std::uint64_t>("ranks");
  model.held_out_share = group.read<double>("held_out_share", model.ranks.size());
  model.held_out_std_error = group.read<double>("held_out_std_error", model.ranks.size());
  return model;
}

}  // namespace

void write_layers(const Group& result, const LayerStack& stack, const Overlaps& overlaps, const CpModel& model) {
  const Group group = result.create_group("layers");
  const auto second_mode = stack.labels.begin() + stack.shape.first_mode;
  group.set("directed", stack.shape.directed);
  group.set("first_mode", stack.shape.first_mode);
  if (!model.diagnosis.empty()) group.set("diagnosis", model.diagnosis);
  group.write("names", stack.names);
  group.write("labels", stack.labels);
  group.write("senders", std::vector(stack.labels.begin(), stack.shape.bipartite() ? second_mode : stack.labels.end()));
  group.write("receivers", std::vector(second_mode, stack.labels.end()));
  const Group relations = group.create_group("relations");
  for (std::size_t layer = 0; layer < stack.layers.size(); ++layer) {
    const Group member = relations.create_member(stack.names[layer]);
    write_dyads(member, "ties", stack.layers[layer].ties);
    member.write("values", stack.layers[layer].values);
    write_dyads(member, "missing", stack.layers[layer].missing);
  }
  write_overlaps(group.create_group("overlap"), overlaps, stack.layers.size());
  write_cp_model(group.create_group("cp"), model);
}

LayersRecord read_layers(const Group& result) {
  const Group group = result.group("layers");
  LayersRecord record{group.read<std::string>("names"),
                      group.read<std::string>("senders"),
                      group.read<std::string>("receivers"),
                      {},
                      {}};
  record.overlaps = read_overlaps(group.group("overlap"), record.names.size());
  record.model = read_cp_model(group.group("cp"), record);
  if (group.has_attribute("diagnosis")) record.model.diagnosis = group.get<std::string>("diagnosis");
  return record;
}

}  // namespace ergmpi
