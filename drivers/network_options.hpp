#pragma once

#include <array>
#include <string_view>

#include "io/input/read_network.hpp"

namespace boost::program_options {
class options_description;
class variables_map;
}  // namespace boost::program_options

namespace ergmpi {

/// The network options whose value is a path. That of --covariate is NAME=PATH, and it may be repeated.
inline constexpr std::array<std::string_view, 7> network_path_options{"edges", "matrix",  "dyads",    "graphml",
                                                                      "nodes", "missing", "covariate"};

/// The options that say where a network is and how to read it.
void add_network_options(boost::program_options::options_description& options);

/// Whether the user gave any of those options.
bool has_network_options(const boost::program_options::variables_map& given);

NetworkSource network_source(const boost::program_options::variables_map& given);

}  // namespace ergmpi
