#pragma once

#include <span>

#include "engine/network/network.hpp"
#include "io/input/pair_list.hpp"
#include "io/input/roster.hpp"

namespace ergmpi::input {

/// A column of a dyad table.
struct DyadColumn {
  const PairList* list;
  const Relation* relation;
  std::size_t index;
  const NumberStyle* style;
};

/// The column as an attribute of the actors at the first end of the `chosen` pairs. It has a fault unless it is
/// constant for each of them or, in a two-mode network, for each actor at the second end.
Attribute dyad_attribute(const DyadColumn& column, std::span<const std::uint32_t> chosen, const Roster& roster);

}  // namespace ergmpi::input
