#pragma once

#include <array>
#include <memory>
#include <span>

#include "engine/formula/attributes.hpp"
#include "engine/terms/partner_tracker.hpp"

namespace ergmpi {

/// Σ f(shared partners) over pairs, where the two ties to a partner may be in different layers, and the pair's own in a
/// third. The graphs are those of the path, and then the base's, unless the sum is over all pairs.
struct CrossPartnerSum {
  std::array<Side, 2> sides;  ///< of the pair's first and second actor, on which a partner is
  std::size_t path_layers;    ///< 1 or 2
  bool in_order;              ///< whether the first actor's tie must be in the first layer
  Pairs pairs;
  Mode mode;  ///< of the pairs, in a two-mode network
  std::shared_ptr<const CountWeights> weights;

  std::unique_ptr<Tracker> operator()(std::size_t layer, std::span<const Graph> graphs, const Tracking& tracking) const;
};

}  // namespace ergmpi
