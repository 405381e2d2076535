#pragma once

#include <span>
#include <vector>

#include "engine/enumeration/free_dyads.hpp"
#include "engine/model/trackers.hpp"

namespace ergmpi {

/// Gives the statistics of one pattern after another, at the cost of a toggle for each dyad in which they differ.
class PatternWalk {
 public:
  /// The coefficients matter only through the decays.
  PatternWalk(const Model& model, const FreeDyads& free, std::vector<double> coefficients);
  PatternWalk(const PatternWalk&) = delete;  // the trackers refer to this graph
  PatternWalk& operator=(const PatternWalk&) = delete;

  /// The model's statistics, and last the number of ties. Valid until the next call.
  std::span<const double> statistics_of(Pattern pattern);

  /// For each of those, a power of two of about its greatest size, against which rounding is judged.
  [[nodiscard]] const std::vector<double>& scales() const { return scales_; }

 private:
  void recount();

  const Model& model_;
  const FreeDyads& free_;
  std::vector<double> coefficients_;
  Graph graph_;
  Trackers trackers_;
  std::vector<SparseRow> dyad_weights_;
  std::vector<double> statistics_;
  std::vector<double> scales_;
  Pattern pattern_ = 0;
  std::size_t toggles_ = 0;  ///< since the last recount
};

}  // namespace ergmpi
