#pragma once

#include "drivers/frame/options.hpp"
#include "io/input/read_network.hpp"

namespace ergmpi {

/// The options that say where a network is and how to read it.
OptionGroup network_options();

/// --by and --time, for the commands that take several networks.
OptionGroup several_networks_options();
/// Those and --layer, for the commands that model them jointly.
OptionGroup joint_network_options();

/// --response and --reference, for the commands that take valued ties.
OptionGroup response_options();

/// Whether the user gave a source of ties, such as --edges.
bool names_ties(const Options& options);
/// One of the options that describe a network, if the user gave any.
std::optional<std::string> first_network_option(const Options& options);

NetworkSource network_source(const Options& options);
/// Likewise, with the `response_options` if they are given.
NetworkSource valued_network_source(const Options& options);

}  // namespace ergmpi
