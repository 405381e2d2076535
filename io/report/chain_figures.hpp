#pragma once

#include <span>
#include <string>

#include "engine/sampling/draws.hpp"
#include "io/report/page.hpp"

namespace ergmpi {

/// Adds the trace, the density and the autocorrelation of each statistic, or of those that mix worst if they are many.
/// `observed` has a value to mark for each, or is empty. `source` names the draws, as in "the final sample".
void add_chain_figures(const Draws& draws, std::span<const std::string> names, std::span<const double> observed,
                       std::string_view source, Page& page);

/// Says in the verdict whether the chains agree with each other.
void judge_mixing(std::span<const DrawSummary> summaries, std::span<const std::string> names, Page& page);

}  // namespace ergmpi
