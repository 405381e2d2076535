#include "io/export/layouts.hpp"
#include "io/structure/entries.hpp"

namespace ergmpi {
namespace {

using Layouts = std::vector<TableLayout>;
using Holds = Column::Holds;

Layouts mixing_layouts() {
  const std::vector<Dimension> cells{{"from", "/mixing/levels"}, {"to", "/mixing/levels"}};
  const std::string model = "mixing/models/{model}";
  return {{"mixing", "mixing", cells, {{"ties", "counts"}}},
          {"mixing-models", model, {}, {"deviance", "df", "p", "p_over_previous", "aic"}},
          {"mixing-fitted", model, cells, {"fitted"}},
          {"homophily", model, {{"level", "effects"}}, {"estimate", "std_error"}}};
}

Layouts block_layouts() {
  const Column block{"block", "block", Holds::places};
  return {{"assignments", "blocks", {{"actor", "/network/labels"}}, {block, "certainty"}},
          {"memberships",
           "blocks/memberships",
           {Dimension()},
           {{"actor", "actor", Holds::places, "/network/labels"}, block, "probability"}},
          {"blocks", "blocks", {{"block"}}, {{"size", "sizes"}}},
          {"block-pairs", "blocks", {{"from"}, {"to"}}, {"ties", "density", "affinity"}},
          {"block-counts", "blocks", {{"blocks", "block_counts"}}, {{"icl", "icl_by_count"}}},
          {"starts", "blocks", {{"start"}}, {{"icl", "start_icls"}}},
          {"cross-tabs", "blocks/cross_tabs/{attribute}", {{"level", "levels"}, {"block"}}, {{"actors", "counts"}}}};
}

Layouts layer_layouts() {
  const Dimension layer{"layer", "/layers/names"};
  const Dimension sender{"actor", "/layers/senders"};
  const Dimension receiver{"actor", "/layers/receivers"};
  const Dimension component{"component"};
  const std::string relation = "layers/relations/{layer}";
  const auto end = [](const char* dyads, Holds which) {
    return Column(which == Holds::tails ? "from" : "to", dyads, which, "/layers/labels");
  };
  return {
      {"layer-ties",
       relation,
       {Dimension()},
       {end("ties", Holds::tails), end("ties", Holds::heads), {"value", "values"}}},
      {"layer-unobserved-dyads", relation, {Dimension()}, {end("missing", Holds::tails), end("missing", Holds::heads)}},
      {"overlap",
       "layers/overlap",
       {{"threshold", "thresholds"}, {"first_layer", "/layers/names"}, {"second_layer", "/layers/names"}},
       {"dyads", "first", "second", "both", "jaccard", "expected_jaccard", "lift", "null_mean", "null_sd", "null_lift",
        "p"}},
      {"ranks", "layers/cp", {{"rank", "ranks"}}, {"held_out_share", {"std_error", "held_out_std_error"}}},
      {"components", "layers/cp", {component}, {{"weight", "weights"}}},
      {"layer-loadings", "layers/cp", {layer, component}, {{"loading", "layers"}}},
      {"sender-loadings", "layers/cp", {sender, component}, {{"loading", "senders"}}},
      {"receiver-loadings", "layers/cp", {receiver, component}, {{"loading", "receivers"}}},
      {"layer-means", "layers/cp", {layer}, {{"mean", "means"}, {"scale", "scales"}}},
      {"sender-effects", "layers/cp", {sender, layer}, {{"effect", "sender_effects"}}},
      {"receiver-effects", "layers/cp", {receiver, layer}, {{"effect", "receiver_effects"}}},
      {"starts", "layers/cp", {{"start"}}, {{"rss", "start_rss"}}}};
}

Layouts embedding_layouts() {
  const Dimension actor{"actor", "/network/labels"};
  const Dimension split{"split"};
  const Dimension predictor{"predictor", "predictors"};
  return {{"coordinates", "embed", {actor, {"dimension"}}, {{"value", "coordinates"}}},
          {"map", "embed", {actor, {"axis"}}, {{"value", "map"}}},
          {"singular-values", "embed", {{"dimension"}}, {{"value", "singular_values"}}},
          {"losses", "embed/graphsage", {{"epoch"}}, {{"loss", "losses"}}},
          {"tie-scores", "embed/ties", {split, predictor}, {"auc", "average_precision"}},
          {"label-scores", "embed/labels", {split, predictor}, {"accuracy", "macro_f1"}},
          {"predicted-labels", "embed/labels", {actor}, {{"label", "predicted", Holds::places, "levels"}}},
          {"new-actors", "embed", {Dimension()}, {{"actor", "new_actors", Holds::places, "/network/labels"}}},
          {"features",
           "embed/graphsage",
           {{"attribute", "attributes"}},
           {{"level", "levels"}, {"centre", "centres"}, {"scale", "scales"}}},
          {"weights", "embed/graphsage/weights/{matrix}", {{"output"}, {"input"}}, {{"weight", "values"}}}};
}

}  // namespace

std::vector<TableLayout> structure_layouts() {
  Layouts all;
  for (const Layouts& part : {mixing_layouts(), block_layouts(), layer_layouts(), embedding_layouts()}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

}  // namespace ergmpi
