#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/companions/overlap/overlap.hpp"
#include "engine/companions/tensor/cp_model.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

struct LayersRecord {
  std::vector<std::string> names;
  std::vector<std::string> senders;  ///< all actors, or those of the first mode
  std::vector<std::string> receivers;
  Overlaps overlaps;
  CpModel model;

  [[nodiscard]] const Overlap& pair(std::size_t threshold, std::size_t first, std::size_t second) const {
    return overlaps.pairs[(((threshold * names.size()) + first) * names.size()) + second];
  }
};

/// What is counted or drawn for a pair of layers, and what follows from that, by their names in files and JSON.
inline constexpr std::array<std::pair<const char*, double Overlap::*>, 7> overlap_counts{
    {{"dyads", &Overlap::dyads},
     {"first", &Overlap::first},
     {"second", &Overlap::second},
     {"both", &Overlap::both},
     {"null_mean", &Overlap::null_mean},
     {"null_sd", &Overlap::null_sd},
     {"p", &Overlap::p}}};
inline constexpr std::array<std::pair<const char*, double (Overlap::*)() const>, 4> overlap_measures{
    {{"jaccard", &Overlap::jaccard},
     {"lift", &Overlap::lift},
     {"expected_jaccard", &Overlap::expected_jaccard},
     {"null_lift", &Overlap::null_lift}}};

/// Writes /layers.
void write_layers(const Group& result, const LayerStack& stack, const Overlaps& overlaps, const CpModel& model);
/// Leaves the additive effects empty.
LayersRecord read_layers(const Group& result);

}  // namespace ergmpi
