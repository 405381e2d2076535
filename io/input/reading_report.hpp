#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/network/network.hpp"
#include "engine/support/observer.hpp"
#include "io/input/read_network.hpp"

namespace ergmpi::input {

/// The rows of the tie file that did not become a tie of their own, and the dyads that it has no row for.
struct SetAside {
  std::uint64_t loops = 0;
  std::uint64_t repeated = 0;
  std::uint64_t mirrored = 0;
  std::uint64_t unobserved_ties = 0;
  std::uint64_t unlisted_dyads = 0;
};

/// Tells the observer what was read, in total over the networks.
void report_reading(std::span<const NamedNetwork> networks, const SetAside& set_aside, const NetworkSource& source,
                    Observer& observer);

}  // namespace ergmpi::input
