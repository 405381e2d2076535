#pragma once

#include <vector>

#include "engine/network/dyad.hpp"

namespace ergmpi {

/// One network of a model, as chains hold it and simulations yield it. A valued network's ties are its non-zero dyads.
struct TieList {
  std::vector<Dyad> dyads;
  std::vector<double> values{};  ///< one for each, if the ties are valued  // NOLINT(*-redundant-member-init)

  /// The number of ties, or the sum of their values.
  [[nodiscard]] double total() const;
  /// By dyad.
  void sort();

  void serialize(auto& archive) { archive(dyads, values); }
};

}  // namespace ergmpi
