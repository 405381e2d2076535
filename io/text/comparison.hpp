#pragma once

#include <span>
#include <string>

#include "io/result/compared_fits.hpp"
#include "io/text/json.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {

/// A column for each fit: estimates with standard errors, their scale, likelihoods with Monte Carlo errors,
/// and how much of each goodness-of-fit table it misses.
TextTable comparison_table(std::span<const ComparedFit> fits);
/// How to read that table, and each fit's formula.
std::string comparison_legend(std::span<const ComparedFit> fits);
Json comparison_json(std::span<const ComparedFit> fits);

}  // namespace ergmpi
