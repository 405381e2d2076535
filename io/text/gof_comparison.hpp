#pragma once

#include <span>
#include <vector>

#include "io/result/compared_fits.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {

/// A row for each goodness-of-fit table that any of the fits has, which says how many of its bins each fit misses.
std::vector<TextTable::Row> missed_bin_rows(std::span<const ComparedFit> fits);

/// Each of those tables, with the observed values and a column for each fit that has it.
std::vector<TextTable> gof_comparisons(std::span<const ComparedFit> fits);

inline constexpr const char* gof_comparison_legend =
    "Goodness of fit: the mean over simulated networks, marked 'low' or 'high' where the p-value is under 0.05.";

}  // namespace ergmpi
