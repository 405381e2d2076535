#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"
#include "engine/network/graph.hpp"
#include "engine/network/network.hpp"

namespace ergmpi {

/// How actors' attributes become numbers. It is a part of the model, so that new actors are coded alike.
struct FeatureCode {
  static constexpr const char* degree = "(degree)";  ///< log(1 + degree), in the graph that is learnt from

  std::vector<std::string> attributes;  ///< by feature, as are the others
  std::vector<std::string> levels;      ///< that the feature marks; empty for a number
  std::vector<double> centres;
  std::vector<double> scales;

  /// A column for each actor. Throws an InputError for a value that is missing, or that the code does not know.
  [[nodiscard]] Matrix apply(const Network& network, const Graph& graph) const;
  /// Sets the centres and scales from these actors alone.
  void standardise(const Network& network, const Graph& graph, std::span<const Actor> actors);

  void serialize(auto& archive) { archive(attributes, levels, centres, scales); }
};

/// Each name is an attribute, `factor(NAME)` for one whose numbers are categories, or `degree`. Throws an InputError
/// for an attribute that is constant, or that merely names the actors.
FeatureCode choose_features(const Network& network, std::span<const std::string> names);

}  // namespace ergmpi
