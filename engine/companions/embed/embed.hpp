#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/companions/embedders/features.hpp"
#include "engine/companions/embedders/node2vec.hpp"
#include "engine/companions/embedders/sage_network.hpp"
#include "engine/companions/glm/matrices.hpp"
#include "engine/support/observer.hpp"

namespace ergmpi {

class Team;

enum class EmbedMethod : std::uint8_t { node2vec, netmf, graphsage };
/// How the coordinates of two actors make those of their pair, one dimension at a time.
enum class PairFeatures : std::uint8_t { product, mean, absolute, squared };

struct EmbedOptions {
  EmbedMethod method = EmbedMethod::node2vec;
  std::optional<std::size_t> dimensions;  ///< by default 128, or a power of 2 up to a quarter of the actors
  Node2vecOptions walks;                  ///< NetMF uses its window
  std::vector<std::string> features;      ///< for GraphSAGE, as are the next two
  std::size_t epochs = 10;
  bool supervised = false;

  std::optional<std::size_t> splits;  ///< by default 10, falling to 3 for large networks
  double held_out = 0.1;              ///< the share of the ties; of the labels, a fifth is
  PairFeatures pair_features = PairFeatures::product;
  std::vector<std::string> covariates;  ///< for a baseline
  std::string label;                    ///< an attribute to predict; may be empty
  Seed seed;

  void serialize(auto& archive) {
    archive(method, dimensions, walks, features, epochs, supervised, splits, held_out, pair_features, covariates, label,
            seed);
  }
};

/// What a method learns from a graph.
struct Embedding {
  Matrix coordinates;      ///< a row for each actor
  Vector singular_values;  ///< NetMF's, with their residual
  double residual = 0;
  FeatureCode features;  ///< GraphSAGE's, as are the rest
  SageWeights weights;
  std::vector<double> losses;

  void serialize(auto& archive) {
    archive_matrices(archive, coordinates, singular_values, weights[0], weights[1], weights[2], weights[3]);
    archive(residual, features, losses);
  }
};

/// Two scores for each predictor, of which the embedding is the first: the AUC and the average precision for ties, or
/// the accuracy and the macro F1 for labels.
struct HeldOutScores {
  std::vector<std::string> predictors;
  std::array<std::vector<double>, 2> scores;  ///< each is (split, predictor)
  std::uint64_t cases = 0;                    ///< held-out ties or actors in a split

  void add(std::string predictor, std::array<double, 2> both);
  /// Appends the scores of another split.
  void append(const HeldOutScores& split);
  void serialize(auto& archive) { archive(predictors, scores[0], scores[1], cases); }
};

struct EmbedResult {
  EmbedMethod method = EmbedMethod::node2vec;
  Embedding embedding;  ///< of the whole network
  Matrix map;           ///< its first two principal components
  std::vector<Actor> new_actors;

  HeldOutScores ties;
  HeldOutScores labels;
  std::string label;
  std::vector<std::string> levels;
  std::vector<std::uint32_t> predicted;  ///< each actor's level, by a classifier that has seen all the known ones
};

/// Embeds the network, read as undirected, and in each split embeds it again without the held-out ties and labels.
/// Throws an InputError if the options do not suit the network.
EmbedResult embed(const Network& network, const EmbedOptions& options, Team& team, Observer& observer);

/// Applies a trained GraphSAGE to any network with its features. Actors whose labels are not `known` are the new ones.
EmbedResult embed_new_actors(const Network& network, Embedding trained, std::vector<std::string> known,
                             Observer& observer);

}  // namespace ergmpi
