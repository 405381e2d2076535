#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/network/dyad.hpp"

// Statistics counted from scratch on an adjacency matrix, with no code of the trackers'.

namespace ergmpi::testing {

class Adjacency {
 public:
  Adjacency(Shape of, std::span<const Dyad> ties) : shape(of), cells_(std::size_t{of.actors} * of.actors) {
    for (const Dyad tie : ties) toggle(tie);
  }

  bool operator()(Actor from, Actor to) const { return cells_[(from * shape.actors) + to] != 0; }
  void toggle(Dyad dyad) {
    cells_[(dyad.tail * shape.actors) + dyad.head] ^= 1;
    if (!shape.directed) cells_[(dyad.head * shape.actors) + dyad.tail] ^= 1;
  }

  Shape shape;

 private:
  std::vector<int> cells_;
};

using Count = std::function<double(const Adjacency&)>;

struct Definition {
  std::string formula;
  std::vector<Count> counts;  ///< one for each statistic
};

/// The formulas whose statistics are defined afresh.
std::vector<Definition> definitions();

}  // namespace ergmpi::testing
