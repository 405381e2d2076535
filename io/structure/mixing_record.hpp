#pragma once

#include <vector>

#include "engine/companions/mixing/mixing_models.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

struct MixingRecord {
  MixingTable table;
  std::vector<MixingModel> models;

  /// The model with the least AIC; of equals, the simplest.
  [[nodiscard]] const MixingModel& best() const;
};

/// Writes /mixing.
void write_mixing(const Group& result, const MixingRecord& mixing);
MixingRecord read_mixing(const Group& result);

}  // namespace ergmpi
