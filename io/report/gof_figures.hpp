#pragma once

#include "engine/gof/gof.hpp"
#include "io/plot/figure.hpp"

namespace ergmpi {

/// Whether the table counts one thing by bin, rather than holding statistics on unlike scales.
bool is_distribution(const GofTable& table);

/// What the model does or does not reproduce, as in "the in-degrees".
std::string subject_of(const GofTable& table);

/// Box plots of the simulated counts, with a line through the observed ones.
plot::Panel distribution_panel(const GofTable& table);
/// A box plot to a row, in simulated standard deviations from the observed value. It shows the first `rows` statistics.
plot::Panel statistics_panel(const GofTable& table, std::size_t rows);
void explain_boxes(plot::Figure& figure);

/// The simulated values of one bin, sorted.
std::vector<double> sorted_draws(const GofTable& table, std::size_t bin);

}  // namespace ergmpi
