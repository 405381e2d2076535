#pragma once

#include <string>
#include <vector>

#include "engine/network/network.hpp"

namespace ergmpi {

/// Several relations among the same actors.
struct LayerStack {
  struct Relation {
    std::vector<Dyad> ties;      ///< sorted
    std::vector<double> values;  ///< above 0
    std::vector<Dyad> missing;   ///< sorted

    /// The ties whose value is at least that.
    [[nodiscard]] std::vector<Dyad> reaching(double threshold) const;
  };

  Shape shape;
  std::vector<std::string> labels;
  std::vector<std::string> names;
  std::vector<Relation> layers;
};

/// A binary tie has the value 1. Throws an InputError unless there are from 2 to 200 networks of the same actors.
LayerStack stack_layers(const std::vector<NamedNetwork>& networks);

}  // namespace ergmpi
