#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/formula/attributes.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// How one graph is made from another.
struct Derivation {
  /// What makes a tie if a dyad and its reverse have the same image.
  enum class Merge : std::uint8_t { never, either, both };

  Shape shape;
  std::vector<Actor> members;  ///< as in `Tracking`, for the network that the inner term is bound to
  std::function<std::optional<Dyad>(Dyad)> image;
  Merge merge = Merge::never;
};

/// The term's tracker; for a dyad-independent term, one that reads its weights.
std::unique_ptr<Tracker> tracker_of(const Term& term, const Tracking& tracking);

/// The inner term, counted on a graph that `derive` makes from the tracked one. The caller sets what it reads.
Term on_derived_graph(Term inner, std::function<Derivation(const Tracking&)> derive);

/// The inner term, counted on the ties that `keeps` accepts. The caller adds what `keeps` reads.
Term filtered(Term inner, std::function<bool(Dyad)> keeps);

/// The inner term of an undirected network, counted on a directed one's pairs that have either tie, or both.
Term symmetrized(Term inner, Derivation::Merge merge);

/// The inner term, counted on the ties whose ends are of the same level.
Term within_groups(Term inner, const Factor& groups);

}  // namespace ergmpi
