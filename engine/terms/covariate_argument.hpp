#pragma once

#include <string>

#include "engine/formula/covariates.hpp"
#include "engine/terms/term_call.hpp"

// The dyad covariate that a term takes as its arguments `x` and, if it has one, `attrname`.

namespace ergmpi {

/// What it adds to the names of statistics.
std::string covariate_label(const TermCall& call);

DyadValues covariate_values(const TermCall& call);

/// Throws an InputError that names a pair whose two values differ.
DyadValues symmetric_covariate(const TermCall& call);

}  // namespace ergmpi
