#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/companions/overlap/layer_stack.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

struct ArrayCell {
  std::array<std::uint32_t, 3> at;  ///< sender, receiver, layer
  double value = 0;

  void serialize(auto& archive) { archive(at[0], at[1], at[2], value); }
};

/// Layers as a three-way array, whose cells are 0 but for those listed. Senders and receivers are the two modes of a
/// two-mode network; an undirected dyad has two cells.
struct SparseArray {
  std::array<std::uint32_t, 3> extent{};
  bool symmetric = false;
  std::vector<ArrayCell> filled;  ///< sorted, as the gaps are
  std::vector<ArrayCell> gaps;    ///< not observed, such as the diagonal
  std::vector<double> scales;     ///< by which each layer was divided

  void serialize(auto& archive) { archive(extent[0], extent[1], extent[2], symmetric, filled, gaps, scales); }
};

/// Of log(1 + value). If `scaled`, each layer is divided by its standard deviation, so that none dominates.
SparseArray array_of_layers(const LayerStack& stack, bool scaled);

/// One fold of a cross-validation.
struct ArrayFold {
  /// Every fold of one seed draws the same cells, and holds out its own share of them. In a large array those are
  /// the filled cells and a sample of the zeros. The two cells of an undirected dyad go together.
  ArrayFold(const SparseArray& whole, std::size_t fold, std::size_t folds, Seed seed);

  SparseArray training;  ///< with gaps where the `held` cells were
  std::vector<ArrayCell> held;
  double weight_of_zero = 1;  ///< how many zeros a held one stands for
};

}  // namespace ergmpi
