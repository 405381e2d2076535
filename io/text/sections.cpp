#include "io/text/sections.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "engine/support/suggest.hpp"
#include "io/dyadic/dyadic_views.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/provenance.hpp"
#include "io/structure/entries.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"

namespace ergmpi {
namespace {

struct Section {
  const char* group;
  std::string (*text)(const Group& result);
  void (*add_json)(const Group& result, Json& json);
};

constexpr std::array sections{
    Section{"statistics", statistics_text, add_statistics_json},
    Section{"fit", fit_text, add_fit_json},
    Section{"regress", regress_text, add_regress_json},
    Section{"ame", ame_text, add_ame_json},
    Section{"influence", influence_text, add_influence_json},
    Section{"simulation", simulation_text, add_simulation_json},
    Section{"blocks", blocks_text, add_blocks_json},
    Section{"gof", gof_text, add_gof_json},
    Section{"roles", roles_text, add_roles_json},
    Section{"prediction", prediction_text, add_prediction_json},
    Section{"mixing", mixing_text, add_mixing_json},
    Section{"layers", layers_text, add_layers_json},
    Section{"embed", embedding_text, add_embedding_json},
    Section{"sweep", sweep_text, add_sweep_json},
    Section{"study", study_text, add_study_json},
    Section{"shard", shard_text, add_shard_json},
    Section{"batch", batch_text, add_batch_json},
};

}  // namespace

std::string network_line(const Group& result) {
  Shape shape = read_shape(result);
  const Parts parts = read_parts(result);
  const auto count = static_cast<Actor>(parts.names.size());
  if (parts.layered()) shape = {shape.actors / count, shape.directed, shape.first_mode / count};
  const std::string several = count == 0 ? ""
                                         : fmt::format("{} ({}){} ", counted(count, part_noun(parts.kind)),
                                                       printable_line(parts.column + " " + list_names(parts.names, 4)),
                                                       parts.layered() ? " of" : ", in all");
  const std::size_t ties = result.extent("network/ties").at(0);
  const std::size_t missing = result.extent("network/missing").at(0);
  const char* const direction = shape.directed ? "directed" : "undirected";
  const std::string actors = shape.bipartite()
                                 ? fmt::format("{} + {}", shape.first_mode, shape.actors - shape.first_mode)
                                 : std::to_string(shape.actors);
  std::string valued;
  if (const Group network = result.group("network"); network.has("values")) {
    const auto reference = network.get<std::string>("reference");
    valued = " " + printable_line(fmt::format("valued by {}{}", network.get<std::string>("response"),
                                              reference.empty() ? "" : " (reference " + reference + ")"));
  }
  return fmt::format("{}{} actors, {}{}, {}{}", several, actors, counted(ties, "tie"), valued,
                     shape.bipartite() ? "bipartite" : direction,
                     missing > 0 ? ", " + counted(missing, "unobserved dyad") : "");
}

std::string model_heading(const Group& result) {
  const ModelRecord model = read_model(result);
  std::string text = fmt::format("Formula:      {}\n", printable_line(model.formula));
  if (const Group group = result.group("model"); group.has("marginal_names")) {
    text += fmt::format("Marginal:     {}, with {} errors\n", printable_line(group.get<std::string>("marginal")),
                        printable_line(group.get<std::string>("transform")));
  }
  if (!model.constraints.empty()) text += fmt::format("Constraints:  {}\n", printable_line(model.constraints));
  return text + fmt::format("Network:      {}\n", network_line(result));
}

std::string result_text(const Group& result) {
  std::string text;
  for (const Section& section : sections) {
    if (result.has(section.group)) text += (text.empty() ? "" : "\n") + section.text(result);
  }
  return text;
}

void add_result_json(const Group& result, Json& json) {
  for (const Section& section : sections) {
    if (result.has(section.group)) section.add_json(result, json);
  }
  const Messages messages = read_messages(result);
  json.add("notes", messages.notes).add("warnings", messages.warnings);
}

}  // namespace ergmpi
