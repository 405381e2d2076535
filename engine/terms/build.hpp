#pragma once

#include <string_view>
#include <vector>

#include "engine/network/network.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// The terms of a statnet formula, in order. They copy what they need, so they may outlive the network.
/// Throws an InputError that names the term and the cause.
std::vector<Term> build_terms(std::string_view formula, const Network& network);

}  // namespace ergmpi
