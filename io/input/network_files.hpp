#pragma once

#include <optional>

#include "io/input/actor_table.hpp"
#include "io/input/read_network.hpp"
#include "io/input/tie_file.hpp"

namespace ergmpi::input {

/// The actors and ties of all the networks, joined by label.
struct NetworkFiles {
  Directory directory;  ///< closed
  std::optional<ActorTable> nodes;
  TieFile ties;
  std::vector<Member> members;  ///< with their modes: the rows of `nodes`, or else all whom the ties name
};

NetworkFiles read_network_files(const NetworkSource& source, Observer& observer);

}  // namespace ergmpi::input
