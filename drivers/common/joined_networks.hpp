#pragma once

#include "drivers/frame/options.hpp"
#include "engine/network/network.hpp"

namespace ergmpi {

class Observer;

/// The network of the files; with --by, --time or --layer, all of them side by side as one.
Network read_joined_networks(const Options& options, Observer& observer);

}  // namespace ergmpi
