#pragma once

#include "engine/companions/embed/embed.hpp"
#include "engine/companions/embedders/sage_training.hpp"

namespace ergmpi {

/// The network without directions. A pair is tied if either way is, and unobserved if neither is and one way is
/// unobserved.
struct PlainNetwork {
  explicit PlainNetwork(const Network& network);

  Shape shape;
  std::vector<Dyad> ties;  ///< sorted, as the unobserved pairs are
  std::vector<Dyad> missing;
};

/// A job of `embed`, as every worker holds it.
struct EmbedData {
  struct Recipe {
    Network network;
    EmbedOptions options;

    void serialize(auto& archive) { archive(network, options); }
  };

  /// Throws an InputError if the options do not suit the network.
  explicit EmbedData(Recipe recipe);

  /// Sees nothing but the graph, the attributes, and the labels that are `known`. Features are standardised without the
  /// `hidden` actors, who are sorted.
  [[nodiscard]] Embedding learn(const Graph& graph, const KnownLabels& known, std::span<const Actor> hidden,
                                Seed seed) const;

  Network network;
  EmbedOptions options;
  PlainNetwork plain;
  std::size_t dimensions;
  std::size_t splits;
  FeatureCode features;
  std::vector<std::string> levels;
  KnownLabels labels;
};

}  // namespace ergmpi
