#pragma once

#include <vector>

#include "engine/terms/term.hpp"

namespace ergmpi {

/// `left:right`: each product of a change statistic of either side, the left one varying fastest.
/// Throws an InputError unless all the terms are dyad-independent.
Term interaction(const std::vector<Term>& left, const std::vector<Term>& right);

}  // namespace ergmpi
