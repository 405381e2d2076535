#pragma once

#include <span>
#include <vector>

#include "engine/estimation/dyad_census.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

/// Stands for all the dyads of a network that has too many unlike ones for a census. The dyads between neighbours are
/// listed. The others are drawn, half uniformly and half as the ends of two-paths, because in a sparse network those
/// few hold much of the probability; each draw is weighted by its chance under both.
class DyadSample {
 public:
  DyadSample(Shape shape, std::span<const Dyad> ties);

  /// Each dyad with a tie in either direction, once.
  void visit_neighbours(const DyadCensus::Visitor& visitor) const;
  /// A sum over these is an unbiased estimate of the sum over all the other dyads.
  void visit_drawn(Random& random, std::size_t draws, const DyadCensus::Visitor& visitor) const;

 private:
  /// Sorted, and whatever the ties' direction.
  [[nodiscard]] std::span<const Actor> neighbours(Actor actor) const {
    return std::span(neighbours_).subspan(begin_[actor], begin_[actor + 1] - begin_[actor]);
  }
  [[nodiscard]] double paths_between(Actor one, Actor other) const;
  Dyad draw_uniformly(Random& random) const;
  Dyad draw_path_ends(Random& random) const;

  Shape shape_;
  std::vector<Actor> neighbours_;
  std::vector<std::size_t> begin_;
  std::vector<std::uint64_t> paths_up_to_;  ///< ordered two-paths through each actor and those before it
};

}  // namespace ergmpi
