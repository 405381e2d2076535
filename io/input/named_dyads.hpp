#pragma once

#include <string>
#include <vector>

#include "engine/network/network.hpp"
#include "engine/support/observer.hpp"
#include "io/input/text_format.hpp"

namespace ergmpi {

/// The dyads of a network that a list of pairs or a matrix names by their actors' labels, sorted and distinct.
/// Pairs that cannot have a tie are left out. An unknown actor is an InputError.
std::vector<Dyad> read_named_dyads(const std::string& path, const Network& network, const TextFormat& format,
                                   Observer& observer);

}  // namespace ergmpi
