#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/network/network.hpp"
#include "engine/network/tie_list.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// As an array of (dyad, end).
void write_dyads(const Group& group, const std::string& name, std::span<const Dyad> dyads);
/// They must be canonical, sorted and distinct.
std::vector<Dyad> read_dyads(const Group& group, const std::string& name, const Shape& shape);

/// Writes /network: everything that a formula can name, so that the result needs no other file.
void write_network(const Group& result, const Network& network);
Network read_saved_network(const Group& result);
Shape read_shape(const Group& result);
Parts read_parts(const Group& result);
/// "network", "wave" or "layer"
std::string_view part_noun(Parts::Kind kind);

/// Writes simulated networks to /networks as they come: network k has rows offsets[k] to offsets[k + 1] of `ties`
/// and, if the ties are valued, of `values`.
class NetworkRecorder {
 public:
  explicit NetworkRecorder(const Group& result);
  void append(std::span<const TieList> networks);

 private:
  Group group_;
  GrowingArray<Actor> ties_;
  GrowingArray<std::uint64_t> offsets_;
  std::optional<GrowingArray<double>> values_;
};

std::size_t simulated_network_count(const Group& result);
std::vector<Dyad> read_simulated_network(const Group& result, std::size_t index);
/// Empty if the ties are binary.
std::vector<double> read_simulated_values(const Group& result, std::size_t index);

}  // namespace ergmpi
