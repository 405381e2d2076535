#pragma once

#include <cstdint>
#include <vector>

#include "engine/enumeration/attainable.hpp"

namespace ergmpi {

class Model;

/// The statistics that a model can attain, and where they lie.
struct AttainableSet {
  Attainable table;
  /// By row: whether it is on the boundary of the hull, so that a network with those statistics has no MLE. Offsets and
  /// decays are taken as known. Empty if there are too many rows and dimensions to find out.
  std::vector<std::uint8_t> on_boundary;
  /// If just two coefficients are estimated: the rows on the boundary, anticlockwise in the plane of their statistics.
  std::vector<std::uint64_t> outline;

  /// Without the rows that infinite coefficients rule out.
  static AttainableSet of(const Attainable& all, const Model& model, const std::vector<double>& coefficients);

  void serialize(auto& archive) { archive(table, on_boundary, outline); }
};

}  // namespace ergmpi
