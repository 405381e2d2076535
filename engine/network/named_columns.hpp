#pragma once

#include <string>

#include "engine/network/network.hpp"

// A user's name for a column stands for the one that has it or, failing that, for the only one that differs in letter
// case alone. These throw an InputError if there is none, or if the column could not be read.

namespace ergmpi {

const Attribute& attribute_named(const Network& network, const std::string& name);
const Covariate& covariate_named(const Network& network, const std::string& name);

}  // namespace ergmpi
