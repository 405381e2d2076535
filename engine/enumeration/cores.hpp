#pragma once

#include <vector>

#include "engine/enumeration/free_dyads.hpp"

namespace ergmpi {

/// The ties among the first few actors, standing for `count` patterns that differ from it only by exchanging actors.
struct Core {
  Pattern pattern;
  double count;

  void serialize(auto& archive) { archive(pattern, count); }
};

/// A sample space up to symmetry: completing each core in every way gives its statistics in the right proportions.
/// The 2^28 graphs on eight like actors make little more than 12,346 cores, the number of unlabelled graphs.
struct Cores {
  Cores(const Model& model, FreeDyads free_dyads);

  FreeDyads free;           ///< with the dyads of the cores first
  std::size_t settled = 0;  ///< how many those are
  std::vector<Core> list{{0, 1}};
};

}  // namespace ergmpi
