#include "engine/companions/embed/embed.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "engine/companions/embed/label_prediction.hpp"
#include "engine/companions/embed/tie_prediction.hpp"
#include "engine/companions/glm/spectrum.hpp"
#include "engine/network/named_columns.hpp"
#include "engine/parallel/team.hpp"

namespace ergmpi {
namespace {

/// Of the whole network, the first two; of a split, the last two.
struct Learnt {
  Embedding embedding;
  std::vector<std::uint32_t> predicted;
  HeldOutScores ties;
  HeldOutScores labels;

  void serialize(auto& archive) { archive(embedding, predicted, ties, labels); }
};

struct LearnOnce {
  std::size_t split = 0;  ///< from 1; 0 for the whole network

  Learnt operator()(const EmbedData& data) const {
    const Seed seed = data.options.seed.then("embed").then(split);
    Random random(seed.then("held out"));
    Learnt learnt;
    if (split == 0) {
      learnt.embedding = data.learn(Graph(data.plain.shape, data.plain.ties), data.labels, {}, seed);
      if (!data.levels.empty()) learnt.predicted = predict_labels(learnt.embedding.coordinates, data.labels, random);
      return learnt;
    }
    const TieSplit ties(data.plain, data.options.held_out, random);
    const LabelSplit labels(data.labels, random);
    const Graph graph(data.plain.shape, ties.kept);
    const Matrix coordinates = data.learn(graph, labels.training, labels.test.actors, seed).coordinates;
    learnt.ties = score_ties(data, ties, graph, coordinates, random);
    if (!data.levels.empty()) learnt.labels = score_labels(labels, graph, coordinates, random);
    return learnt;
  }
  void serialize(auto& archive) { archive(split); }
};

Matrix principal_map(const Matrix& coordinates) {
  const Matrix centred = coordinates.rowwise() - coordinates.colwise().mean();
  return product(centred, largest_eigenpairs(cross_product(centred, centred), 2).vectors);
}

void note_reading(const Network& network, Observer& observer) {
  if (network.shape.directed) observer.note("Embeddings ignore direction: a pair is tied if either way is.");
  if (!network.missing.empty())
    observer.note("Unobserved dyads are embedded as having no tie, and are never held out.");
}

}  // namespace

void HeldOutScores::add(std::string predictor, std::array<double, 2> both) {
  predictors.push_back(std::move(predictor));
  for (std::size_t kind = 0; kind < both.size(); ++kind) scores[kind].push_back(both[kind]);
}

void HeldOutScores::append(const HeldOutScores& split) {
  predictors = split.predictors;
  cases = split.cases;
  for (std::size_t kind = 0; kind < scores.size(); ++kind)
    std::ranges::copy(split.scores[kind], std::back_inserter(scores[kind]));
}

EmbedResult embed(const Network& network, const EmbedOptions& options, Team& team, Observer& observer) {
  for (const std::string& name : options.covariates) covariate_named(network, name);
  const auto data = team.share<EmbedData>(EmbedData::Recipe{network, options});
  note_reading(network, observer);
  EmbedResult result;
  result.method = options.method;
  if (!options.label.empty()) result.label = attribute_named(network, options.label).name;
  result.levels = data->levels;
  observer.progress("Embedding", 0);
  team.farm(
      data, data->splits + 1, [&](std::size_t task) { return LearnOnce{task < data->splits ? task + 1 : 0}; },
      [&](std::size_t task, Learnt learnt) {
        observer.progress("Embedding", static_cast<double>(task + 1) / static_cast<double>(data->splits + 1));
        if (task < data->splits) {
          result.ties.append(learnt.ties);
          result.labels.append(learnt.labels);
        } else {
          result.embedding = std::move(learnt.embedding);
          result.predicted = std::move(learnt.predicted);
        }
      });
  result.map = principal_map(result.embedding.coordinates);
  if (data->splits > 0 && result.ties.cases < 50) {
    observer.warn(
        fmt::format("A split holds out only {} of the ties, so its scores are noisy: read them with their spread.",
                    result.ties.cases));
  }
  return result;
}

EmbedResult embed_new_actors(const Network& network, Embedding trained, std::vector<std::string> known,
                             Observer& observer) {
  note_reading(network, observer);
  const PlainNetwork plain(network);
  const Graph graph(plain.shape, plain.ties);
  EmbedResult result;
  result.method = EmbedMethod::graphsage;
  result.embedding = std::move(trained);
  result.embedding.coordinates =
      apply_graphsage(result.embedding.weights, graph, result.embedding.features.apply(network, graph));
  result.map = principal_map(result.embedding.coordinates);
  std::ranges::sort(known);
  for (Actor actor = 0; actor < plain.shape.actors; ++actor) {
    if (!std::ranges::binary_search(known, network.labels[actor])) result.new_actors.push_back(actor);
  }
  return result;
}

}  // namespace ergmpi
