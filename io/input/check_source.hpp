#pragma once

#include "io/input/read_network.hpp"

namespace ergmpi::input {

/// Throws an InputError if options are lacking or contradict each other. It opens no file.
void check_source(const NetworkSource& source);

}  // namespace ergmpi::input
