#pragma once

#include <cstdint>
#include <vector>

#include "engine/companions/regress/pair_table.hpp"
#include "engine/estimation/newton.hpp"

// Tasks that sum over one block of a table. Rows that an infinite coefficient settles count for nothing.
// With a `stride` above 1 they take all ties but only that fraction of the plain pairs, weighted to stand for the rest.

namespace ergmpi {

/// The log-likelihood and its derivatives.
struct ExpandPairs {
  PairTable::Block block;
  std::vector<double> coefficients;
  std::uint32_t stride = 1;

  Expansion operator()(const PairTable& table) const;
  void serialize(auto& archive) { archive(block, coefficients, stride); }
};

/// For each coefficient, the ways in which it cannot go to infinity without ruling out some row.
struct FindBounds {
  static constexpr std::uint8_t below = 1;
  static constexpr std::uint8_t above = 2;

  PairTable::Block block;
  std::vector<double> coefficients;
  std::uint32_t stride = 1;

  std::vector<std::uint8_t> operator()(const PairTable& table) const;
  void serialize(auto& archive) { archive(block, coefficients, stride); }
};

/// As `information`, the products of the scores of all rows that share an actor: Σ G G' over actors less Σ P P' over
/// pairs, where G is the score of an actor's rows and P that of a pair's (Aronow, Samii and Assenova 2015).
struct MultiplyScores {
  PairTable::Block block;
  std::vector<double> coefficients;

  Expansion operator()(const PairTable& table) const;
  void serialize(auto& archive) { archive(block, coefficients); }
};

}  // namespace ergmpi
