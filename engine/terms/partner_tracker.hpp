#pragma once

#include <cstdint>
#include <memory>

#include "engine/terms/count_weights.hpp"

namespace ergmpi {

/// What makes k a partner of the pair (i, j).
enum class PathType : std::uint8_t {
  undirected,   ///< i - k - j
  first_mode,   ///< likewise, for i and j of the first mode
  second_mode,  ///< likewise, of the second
  outgoing,     ///< OTP: i → k → j
  incoming,     ///< ITP: i ← k ← j
  reciprocal,   ///< RTP: i ↔ k ↔ j
  out_shared,   ///< OSP: i → k ← j
  in_shared     ///< ISP: i ← k → j
};

/// Which pairs are summed over. In a directed network they are ordered.
enum class Pairs : std::uint8_t { tied, all, untied };

/// Σ f(shared partners) over pairs.
struct PartnerSum {
  PathType path;
  Pairs pairs;
  std::shared_ptr<const CountWeights> weights;
};

/// Counts partners as they are needed, or keeps the counts if the typical ties suggest that this is faster.
std::unique_ptr<Tracker> track_partners(const PartnerSum& sum, const Tracking& tracking);

}  // namespace ergmpi
