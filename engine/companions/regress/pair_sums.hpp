#pragma once

#include <array>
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

/// What the rows in which a covariate is not 0 have in common.
struct Support {
  static constexpr Actor nobody = ~Actor{0};

  // Whether the coefficient cannot go to that infinity without ruling out one of them.
  bool bounded_below = false;
  bool bounded_above = false;
  std::array<Actor, 2> hubs{nobody, nobody};  ///< the actors who are in all of them

  [[nodiscard]] bool empty() const { return !bounded_below && !bounded_above; }
  [[nodiscard]] bool has_hub() const { return hubs[0] != nobody || hubs[1] != nobody; }
  void add(const Support& other);

  void serialize(auto& archive) { archive(bounded_below, bounded_above, hubs[0], hubs[1]); }
};

/// The support of each coefficient.
struct FindSupports {
  PairTable::Block block;
  std::vector<double> coefficients;
  std::uint32_t stride = 1;

  std::vector<Support> operator()(const PairTable& table) const;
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
