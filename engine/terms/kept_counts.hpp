#pragma once

#include <any>
#include <memory>

#include "engine/terms/partner_counts.hpp"
#include "engine/terms/partner_legs.hpp"

namespace ergmpi::partners {

/// Only two-paths that run one way have counts that are not symmetric, and so two rows for each actor.
inline std::size_t count_rows(const Legs& legs, const Shape& shape) {
  return std::size_t{shape.actors} * (shape.directed && legs[0].own != legs[0].far ? 2 : 1);
}

/// Every actor's counts, kept up to date.
template <class Store>
class KeptCounts {
 public:
  KeptCounts(const Graph& graph, PathType path)
      : graph_(graph),
        path_(path),
        legs_(legs_of(path)),
        first_in_row_(count_rows(legs_, graph.shape()) - graph.shape().actors),
        store_(count_rows(legs_, graph.shape()), graph.shape().actors) {
    for (Actor actor = 0; actor < graph.shape().actors; ++actor) {
      count_from(actor, legs_[0]);
      if (first_in_row_ != 0) count_from(actor, legs_[1]);
    }
  }

  /// Those that an earlier term keeps, as gwesp may for gwdsp; or null.
  static std::shared_ptr<KeptCounts> find(const Tracking& tracking, PathType path) {
    if (tracking.caches == nullptr) return nullptr;
    for (const std::any& cache : *tracking.caches) {
      const auto* kept = std::any_cast<std::shared_ptr<KeptCounts>>(&cache);
      if (kept != nullptr && &(*kept)->graph_ == &tracking.graph && (*kept)->path_ == path) return *kept;
    }
    return nullptr;
  }

  [[nodiscard]] auto row(Actor end, Side own) const { return store_.row(row_of(end, own)); }

  /// The same counts from the rows of the other actors.
  [[nodiscard]] auto column(Actor end, Side far) const {
    return [this, end, far](Actor other) { return store_.row(row_of(other, far))(end); };
  }

  void before_toggle(Dyad dyad, bool tied) {
    for (const Leg& leg : legs_) {
      if (leg.pairs == 0) continue;
      const Actor end = leg.end(dyad);
      const Neighbourhood others = leg.others(dyad);
      for (const Actor other : graph_.neighbours(others.actor, others.side)) {
        if (other == end) continue;
        store_.add(row_of(end, leg.own), other, tied ? -1 : 1);
        store_.add(row_of(other, leg.far), end, tied ? -1 : 1);
      }
    }
  }

 private:
  [[nodiscard]] std::size_t row_of(Actor actor, Side side) const {
    return side == Side::in ? first_in_row_ + actor : actor;
  }

  void count_from(Actor end, const Leg& leg) {
    const Shape& shape = graph_.shape();
    if (shape.bipartite() && legs_[end < shape.first_mode ? 0 : 1].pairs == 0) return;
    for (const Actor partner : graph_.neighbours(end, leg.own)) {
      for (const Actor other : graph_.neighbours(partner, opposite(leg.far))) {
        if (other != end) store_.add(row_of(end, leg.own), other, 1);
      }
    }
  }

  const Graph& graph_;
  PathType path_;
  Legs legs_;
  std::size_t first_in_row_;
  Store store_;
};

struct NoCounts {};

enum class Keeping : std::uint8_t { nothing, matrix, tables };

/// Weighs the work of counting for each proposal against that of updating for each accepted one.
Keeping choose_keeping(const PartnerSum& sum, const Tracking& tracking);

}  // namespace ergmpi::partners
