#pragma once

#include <span>
#include <vector>

#include "engine/sampling/draws.hpp"

// A series holds the values of equally long chains, one chain after another.

namespace ergmpi {

double mean_of(std::span<const double> values);
double variance_of(std::span<const double> values);

/// Whether the values differ by no more than the rounding that running sums gather.
bool is_constant(std::span<const double> values);

/// Halves each chain of that length by averaging its values in pairs.
std::vector<double> means_of_neighbours(std::span<const double> series, std::size_t length);

/// The Monte Carlo variance of the series' mean, by Geyer's initial monotone sequence. Autocovariances are taken about
/// the common mean, so chains that disagree raise it.
double variance_of_mean(std::span<const double> series, std::size_t chains);

/// At most the number of values; NaN for a constant series.
double effective_size(std::span<const double> series, std::size_t chains);

/// The least effective size of any statistic that varies; NaN if none does.
double least_effective_size(const Draws& draws);

/// Rank-normalised split R-hat (Vehtari and others 2021); NaN for a constant series or chains of under four draws.
double split_rhat(std::span<const double> series, std::size_t chains);

std::vector<DrawSummary> summarise(const Draws& draws);

}  // namespace ergmpi
