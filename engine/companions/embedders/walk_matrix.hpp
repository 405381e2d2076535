#pragma once

#include <cstdint>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/network/graph.hpp"

namespace ergmpi {

/// NetMF's target, log max(1, vol / T × Σ (D⁻¹A)^r D⁻¹) over r = 1 ... T, among the actors who have ties. It is dense
/// and never held: a product computes it afresh, a few columns at a time, in time that grows with actors times ties.
struct WalkMatrix {
  WalkMatrix(const Graph& graph, std::size_t steps);

  [[nodiscard]] Matrix times(const Matrix& columns) const;

  std::size_t window;
  std::vector<Actor> actors;  ///< of each row, by falling degree, which makes the loops over partners predictable
  std::vector<std::size_t> first_partner{0};
  std::vector<std::uint32_t> partners;  ///< as rows
};

}  // namespace ergmpi
