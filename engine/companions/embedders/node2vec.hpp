#pragma once

#include "engine/companions/embedders/walks.hpp"
#include "engine/estimation/linear_algebra.hpp"

namespace ergmpi {

struct Node2vecOptions {
  WalkBias bias;
  std::size_t walks = 10;  ///< from each actor
  std::size_t length = 80;
  std::size_t window = 10;

  void serialize(auto& archive) { archive(bias, walks, length, window); }
};

/// A row for each actor of an undirected graph; an isolate's is 0. Walks are learnt from as they are taken, so memory
/// grows with the actors alone.
Matrix node2vec(const Graph& graph, std::size_t dimensions, const Node2vecOptions& options, Seed seed);

}  // namespace ergmpi
