#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/model/model.hpp"

namespace ergmpi {

/// Accounts for every dyad of a network without visiting them all. Dyads whose ends are within the terms' reach of
/// each other, or that a list names, are visited one by one; the rest are counted by the classes of their ends.
/// The cost grows with the near dyads and the pairs of classes.
class DyadCensus {
 public:
  /// Takes one canonical dyad and how many dyads, itself included, it stands for.
  using Visitor = std::function<void(Dyad dyad, double count)>;

  /// With `by_pairs`, a dyad stands for its reverse too.
  DyadCensus(const Model& model, std::span<const Dyad> ties, bool by_pairs);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  /// For the trackers of `graph()`, so that no block builds them again.
  [[nodiscard]] const std::vector<std::any>& caches() const { return caches_; }
  /// Parts of about equal work. They depend on the network alone.
  [[nodiscard]] std::size_t blocks() const { return block_begin_.size() - 1; }
  void visit(std::size_t block, const Visitor& visitor) const;

 private:
  class Walk;

  void cut_blocks();
  /// The graph in which actors are near.
  [[nodiscard]] const Graph& surroundings() const { return merged_layers_ ? *merged_layers_ : graph_; }

  Graph graph_;
  std::optional<Graph> merged_layers_;
  bool ordered_;
  std::uint32_t reach_ = 1;
  DyadClasses classes_;
  std::vector<Dyad> listed_;  ///< unobserved, constrained or in a sparse covariate; sorted, in both orders
  std::vector<std::size_t> block_begin_;
  std::vector<std::any> caches_;
};

}  // namespace ergmpi
