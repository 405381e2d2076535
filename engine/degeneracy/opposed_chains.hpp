#pragma once

#include <memory>

#include "engine/degeneracy/sampled_row.hpp"

// Where constraints tie the dyads to one another there is no ladder. Plain chains serve instead, some from a network
// without structure and some from one with too much, and a point is trusted only if they come to agree.

namespace ergmpi {

/// For a row of one point.
SampledRow run_opposed_chains(const Shared<Model>& model, const GridRow& row, const RowEffort& effort,
                              const TieScale& scale, Team& team, Observer& observer);

struct OpposedChain {
  std::vector<double> coefficients;
  bool overstructured = false;  ///< at its start
  std::uint64_t burnin = 0;
  std::uint64_t interval = 0;
  std::size_t draws = 0;
  Seed seed;

  /// The statistics that were drawn, with their frequencies.
  Attainable operator()(const Model& model) const;
  [[nodiscard]] std::vector<std::vector<Dyad>> networks(const Model& model) const;

  void serialize(auto& archive) { archive(coefficients, overstructured, burnin, interval, draws, seed); }
};

}  // namespace ergmpi
