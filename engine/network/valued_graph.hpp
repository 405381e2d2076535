#pragma once

#include <vector>

#include "engine/network/graph.hpp"
#include "engine/network/tie_list.hpp"

namespace ergmpi {

/// The values of a changing network's dyads. A small network keeps them as a matrix, a large one beside its ties.
class ValuedGraph {
 public:
  static constexpr Actor max_actors_with_matrix = 1024;

  explicit ValuedGraph(Shape shape)
      : support_(shape), width_(shape.actors <= max_actors_with_matrix ? shape.actors : 0), values_(width_ * width_) {}

  /// The dyads whose value is not 0.
  [[nodiscard]] const Graph& support() const { return support_; }
  [[nodiscard]] const Shape& shape() const { return support_.shape(); }

  /// Takes the ends of an undirected dyad in either order, and gives 0 if they are the same.
  [[nodiscard]] double at(Actor tail, Actor head) const {
    if (width_ != 0) return values_[(tail * width_) + head];
    if (support_.row_words() != 0 && !support_.has({tail, head})) return 0;  // one bit spares most scans
    const std::uint32_t index = support_.index_of({tail, head});
    return index == Graph::absent ? 0 : values_[index];
  }
  [[nodiscard]] double at(Dyad dyad) const { return at(dyad.tail, dyad.head); }

  /// The dyad must be canonical and have the value `from`.
  void change(Dyad dyad, double from, double to) {
    if (width_ != 0) {
      values_[(dyad.tail * width_) + dyad.head] = to;
      if (!shape().directed) values_[(dyad.head * width_) + dyad.tail] = to;
    } else if (from != 0) {
      values_[support_.index_of(dyad)] = to != 0 ? to : values_.back();
      if (to == 0) values_.pop_back();
    } else if (to != 0) {
      values_.push_back(to);
    }
    if ((from == 0) != (to == 0)) support_.toggle(dyad, to == 0);
  }

  /// In the order of the support's.
  [[nodiscard]] TieList ties() const {
    TieList list{{support_.ties().begin(), support_.ties().end()}};
    for (const Dyad tie : list.dyads) list.values.push_back(at(tie));
    return list;
  }

 private:
  Graph support_;
  std::size_t width_;
  std::vector<double> values_;
};

}  // namespace ergmpi
