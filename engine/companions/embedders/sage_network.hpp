#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/network/graph.hpp"
#include "engine/support/random.hpp"

// GraphSAGE (Hamilton, Ying and Leskovec 2017) with two layers and the mean aggregator. Actors are columns here.

namespace ergmpi {

/// For the first layer's own and neighbours' parts, and then the second's. Each has half the dimensions as rows.
using SageWeights = std::array<Matrix, 4>;

/// What the two layers read for some actors. The columns are those actors, and then any of their partners.
struct SageInput {
  /// Every actor, with all of its partners.
  SageInput(const Graph& graph, const Matrix& features);
  /// These actors, with at most 10 partners each, and at most 25 for the means of the first layer.
  SageInput(const Graph& graph, const Matrix& features, std::span<const Actor> actors, Random& random);

  Matrix own;
  Matrix around;                                     ///< the mean of the partners' features; 0 for an isolate
  std::vector<std::vector<std::uint32_t>> partners;  ///< of each actor, as columns
};

/// One pass through the layers, which keeps what its gradient needs. It refers to its arguments.
class SagePass {
 public:
  SagePass(const SageWeights& weights, const SageInput& input);

  /// Of unit length, or 0.
  [[nodiscard]] const Matrix& output() const { return output_; }
  /// Of a loss whose derivatives in the output are these.
  [[nodiscard]] SageWeights gradient(Matrix slopes) const;

 private:
  const SageWeights* weights_;
  const SageInput* input_;
  std::array<Matrix, 2> hidden_;  ///< the own part and the neighbours'
  Matrix hidden_own_;             ///< both parts, for the actors alone
  Matrix hidden_around_;
  Vector lengths_;
  Matrix output_;
};

/// The mean of a loss over its cases, with its derivatives in the output and in any classifier.
struct SageLoss {
  double value = 0;
  Matrix slopes;
  Matrix classifier_slopes;
};

/// Each case is an actor, one that it met on a walk, and some negatives, as columns of the output.
SageLoss walk_loss(const Matrix& output, std::span<const std::vector<std::uint32_t>> cases);
/// The cross-entropy of a linear classifier.
SageLoss label_loss(const Matrix& output, const Matrix& classifier, std::span<const std::uint32_t> labels);

}  // namespace ergmpi
