#pragma once

#include <cstdint>
#include <vector>

#include "engine/estimation/logit_rows.hpp"
#include "engine/roles/ego_networks.hpp"

namespace ergmpi {

/// The model's coefficients that each role estimates: all but the offsets and the decays, which keep their start.
std::vector<std::uint32_t> role_coefficients(const Model& model);

/// One ego's pseudo-likelihood: its free, observed dyads, grouped by their change statistics.
struct EgoDesign {
  LogitRows rows;  ///< empty if the ego has no network that is large enough, or no such dyad
  std::uint32_t networks = 0;
  double actors = 0;  ///< this and the next are summed over the networks
  double ties = 0;
  double dyads = 0;

  void serialize(auto& archive) { archive(rows, networks, actors, ties, dyads); }
};

/// In a network of n actors, every dyad's log-odds have the offset -log n. `offset_coefficients` are those of the
/// offset() terms, in order. Takes time in proportion to the dyads of the ego's networks.
EgoDesign build_ego_design(const EgoNetworks& networks, const Ego& ego, std::span<const double> offset_coefficients);

}  // namespace ergmpi
