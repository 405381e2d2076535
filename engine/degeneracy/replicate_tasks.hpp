#pragma once

#include <vector>

#include "engine/degeneracy/refit.hpp"
#include "engine/degeneracy/sampled_row.hpp"
#include "engine/enumeration/enumerate.hpp"

// A block of a study's replicates is one task, which draws its networks and refits them.

namespace ergmpi {

/// Every network of a small model, up to symmetry, ready to be drawn exactly.
struct Urn {
  struct Recipe {
    ModelSpec spec;
    std::vector<double> coefficients;  ///< for their decays

    void serialize(auto& archive) { archive(spec, coefficients); }
  };

  explicit Urn(Recipe recipe);

  /// The ties of a network with the statistics of that row.
  [[nodiscard]] std::vector<Dyad> draw(std::uint32_t row, Random& random) const;

  Model model;
  std::vector<Specimen> specimens;  ///< by row, with each count added to those before it
  Attainable table;
};

struct ExactReplicates {
  Refitter refitter;
  std::size_t count = 0;

  Replicates operator()(const Urn& urn) const;
  void serialize(auto& archive) { archive(refitter, count); }
};

struct SampledReplicates {
  Refitter refitter;
  std::size_t count = 0;
  std::vector<std::uint64_t> rungs;  ///< of the networks, if there is a ladder
  Pace pace;
  std::uint64_t burnin = 0;
  std::uint64_t interval = 0;

  /// For the point at that tilt of the row.
  static SampledReplicates of(Refitter refitter, std::size_t count, const SampledRow& row, double tilt);

  Replicates operator()(const Model& model) const;
  void serialize(auto& archive) { archive(refitter, count, rungs, pace, burnin, interval); }
};

}  // namespace ergmpi
