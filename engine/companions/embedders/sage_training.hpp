#pragma once

#include "engine/companions/embedders/sage_network.hpp"

namespace ergmpi {

/// The actors whose labels may be learnt from.
struct KnownLabels {
  std::vector<Actor> actors;
  std::vector<std::uint32_t> labels;
  std::size_t classes = 0;
};

struct SageTraining {
  SageWeights weights;
  std::vector<double> losses;  ///< by epoch
};

/// Adam from Glorot's starting weights: on the labels if there are any, and else on short walks. An epoch has about one
/// case for each actor, but at least 20 batches.
SageTraining train_graphsage(const Graph& graph, const Matrix& features, const KnownLabels& known,
                             std::size_t dimensions, std::size_t epochs, Seed seed);

/// A row for each actor, from all of its partners.
Matrix apply_graphsage(const SageWeights& weights, const Graph& graph, const Matrix& features);

}  // namespace ergmpi
