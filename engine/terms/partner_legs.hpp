#pragma once

#include <array>

#include "engine/terms/common_neighbours.hpp"
#include "engine/terms/partner_tracker.hpp"

namespace ergmpi::partners {

/// One of the two parts that a tie can play in a two-path. It joins the pair's `end` to the `partner`.
struct Leg {
  Side own;      ///< the side of the end on which the partner is
  Side far;      ///< the side of the pair's other actor on which the partner is
  Side tie;      ///< the side of the end on which the other actor is if the pair is tied
  double pairs;  ///< how many pairs each other actor makes; 0 if the other leg has counted them, or there are none

  [[nodiscard]] Actor end(Dyad dyad) const { return own == Side::out ? dyad.tail : dyad.head; }
  /// The actors that reach the partner as a pair's other actor must.
  [[nodiscard]] Neighbourhood others(Dyad dyad) const {
    return {own == Side::out ? dyad.head : dyad.tail, opposite(far)};
  }
};
using Legs = std::array<Leg, 2>;

inline Legs legs_of(PathType path) {
  const auto legs = [](Side first, Side second, double first_pairs, double second_pairs) {
    return Legs{{{first, second, Side::out, first_pairs}, {second, first, Side::in, second_pairs}}};
  };
  switch (path) {
    case PathType::first_mode:
      return legs(Side::out, Side::in, 1, 0);
    case PathType::second_mode:
      return legs(Side::out, Side::in, 0, 1);
    case PathType::incoming:
      return legs(Side::in, Side::out, 1, 1);
    case PathType::out_shared:
      return legs(Side::out, Side::out, 2, 0);
    case PathType::in_shared:
      return legs(Side::in, Side::in, 2, 0);
    default:
      return legs(Side::out, Side::in, 1, 1);
  }
}

}  // namespace ergmpi::partners
