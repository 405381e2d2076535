#pragma once

#include "drivers/frame/options.hpp"
#include "io/input/read_network.hpp"

namespace ergmpi {

/// The options that say where a network is and how to read it.
OptionGroup network_options();

/// --by and --time, for the commands that take several networks.
OptionGroup several_networks_options();

/// Whether the user gave any of the network options.
bool has_network_options(const Options& options);

NetworkSource network_source(const Options& options);

}  // namespace ergmpi
