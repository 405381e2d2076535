#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/network/network.hpp"

namespace ergmpi {

/// Several networks side by side as one, so that a formula's levels are the same in all of them.
struct JoinedNetworks {
  Network whole;
  std::vector<std::string> names;
  std::vector<std::uint32_t> network_of;  ///< for each actor of the whole, its place in `names`
};

/// The networks must be of one kind. Actors keep their order within each network and mode.
JoinedNetworks join_networks(const std::vector<NamedNetwork>& networks);

}  // namespace ergmpi
