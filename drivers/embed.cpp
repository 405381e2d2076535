#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <sstream>

#include "drivers/common/result_writer.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "engine/support/error.hpp"
#include "io/input/table.hpp"
#include "io/result/network_record.hpp"
#include "io/result/provenance.hpp"
#include "io/structure/embedding_record.hpp"

namespace ergmpi {
namespace {

OptionGroup embedding_options() {
  return {
      "Embedding",
      {{"method", Takes::choice, "node2vec|netmf|graphsage", "how the coordinates are learnt", "node2vec"},
       {"dimensions", Takes::count, "N", "default 128, or fewer below 512 actors"},
       {"window", Takes::count, "N", "node2vec and NetMF: how far along a walk actors are near; default 10"},
       {"walks", Takes::count, "N", "node2vec: walks from each actor; default 10"},
       {"walk-length", Takes::count, "N", "node2vec: actors on a walk; default 80"},
       {"p", Takes::positive, "P", "node2vec: a step back has the weight 1/P; default 1"},
       {"q", Takes::positive, "Q", "node2vec: a step outwards has the weight 1/Q; default 1"},
       {"features", Takes::text, "A,B,...", "GraphSAGE: attributes, factor(A) for coded categories, or degree"},
       {"epochs", Takes::count, "N", "GraphSAGE: default 10"},
       {"supervised", Takes::nothing, "", "GraphSAGE: learn from the --label, and not from walks"},
       {"splits", Takes::whole, "N", "held-out tests; default 10, falling to 3 for large networks"},
       {"hold-out", Takes::positive, "SHARE", "of the ties, in each split; default 0.1"},
       {"pair-features", Takes::choice, "product|mean|absolute|squared", "of two actors' coordinates", "product"},
       {"label", Takes::text, "ATTRIBUTE", "an attribute to predict for held-out actors, and where it is missing"}}};
}

template <class Choice>
Choice read_choice(const Options& options, std::string_view name, std::span<const std::string_view> words) {
  return static_cast<Choice>(std::ranges::find(words, options.text(name).value_or("")) - words.begin());
}

void refuse_options_of_other_methods(const Options& options, EmbedMethod method) {
  const auto refuse_unless = [&](bool suits, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      if (suits || !options.has(name)) continue;
      throw InputError(fmt::format("--method {} takes no --{}.", options.text("method").value_or(""), name));
    }
  };
  refuse_unless(method == EmbedMethod::node2vec, {"walks", "walk-length", "p", "q"});
  refuse_unless(method == EmbedMethod::graphsage, {"features", "epochs", "supervised"});
  refuse_unless(method != EmbedMethod::graphsage, {"window"});
}

EmbedOptions read_embed_options(const Options& options, const NetworkSource& source, Session& session) {
  constexpr std::array<std::string_view, 4> pair_features{"product", "mean", "absolute", "squared"};
  EmbedOptions plan;
  plan.method = read_choice<EmbedMethod>(options, "method", embed_method_names);
  refuse_options_of_other_methods(options, plan.method);
  plan.dimensions = options.whole("dimensions");
  plan.walks = {{options.number("p").value_or(1), options.number("q").value_or(1)},
                options.whole("walks").value_or(plan.walks.walks),
                options.whole("walk-length").value_or(plan.walks.length),
                options.whole("window").value_or(plan.walks.window)};
  std::istringstream features(options.text("features").value_or(""));
  for (std::string name; std::getline(features, name, ',');) plan.features.emplace_back(input::trimmed(name));
  plan.epochs = options.whole("epochs").value_or(plan.epochs);
  plan.supervised = options.has("supervised");
  plan.splits = options.whole("splits");
  plan.held_out = options.number("hold-out").value_or(plan.held_out);
  plan.pair_features = read_choice<PairFeatures>(options, "pair-features", pair_features);
  // The columns of the tie table are left out: they exist only for ties, and would give the answer away.
  for (const CovariateSource& covariate : source.covariates) plan.covariates.push_back(covariate.name);
  plan.label = options.text("label").value_or("");
  plan.seed = session.seed();
  return plan;
}

EmbedResult apply_earlier_result(const Options& options, const Network& network, Observer& observer) {
  for (const Option& option : embedding_options().options) {
    if (options.has(option.name))
      throw InputError(fmt::format("--from learns nothing, so it takes no --{}.", option.name));
  }
  const Group earlier = open_result(options.required("from"));
  if (!earlier.has("embed/graphsage")) {
    throw InputError(
        fmt::format("{} holds no weights. Only --method graphsage can place new actors.", options.required("from")));
  }
  return embed_new_actors(network, read_embedding(earlier).embedding, earlier.read<std::string>("network/labels"),
                          observer);
}

Status run_embed(const Options& options, Session& session) {
  const NetworkSource source = network_source(options);
  const Network network = read_network(source, session.observer());
  const EmbedResult found = options.has("from") ? apply_earlier_result(options, network, session.observer())
                                                : embed(network, read_embed_options(options, source, session),
                                                        session.team(), session.observer());
  ResultWriter result(session);
  write_network(result.root(), network);
  write_embedding(result.root(), found);
  return result.publish_and_show(options);
}

}  // namespace

Command embed_command() {
  const OptionGroup new_actors{
      "New actors", {{"from", Takes::input, "EMBED.h5", "apply that GraphSAGE to this network, without training"}}};
  return {.name = "embed",
          .summary = "coordinates for the actors, tested on held-out ties and labels",
          .example = "--edges ties.csv --nodes people.csv --undirected --method netmf --label office",
          .options = {network_options(), embedding_options(), new_actors},
          .run = run_embed};
}

}  // namespace ergmpi
