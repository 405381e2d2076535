#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/companions/mixing/mixing_table.hpp"
#include "engine/support/observer.hpp"

namespace ergmpi {

/// A log-linear model of a mixing table: an effect for each level at each end, and more on the diagonal.
struct MixingModel {
  std::string name;
  std::vector<double> fitted;  ///< laid out as the table
  double deviance = 0;
  std::uint64_t df = 0;
  double p = 0;  ///< of the deviance; NaN without degrees of freedom
  double aic = 0;
  double p_over_previous = 0;  ///< of the fall in deviance from the model before; NaN for the first

  /// The log of the factor by which a cell on the diagonal exceeds independence: one for all, or one for each level.
  std::vector<std::string> effects;
  std::vector<double> estimate;
  std::vector<double> std_error;
};

/// Independence, uniform homophily, differential homophily and saturation, each nested in the next (Morris 1991).
/// Rows and columns without ties take no part. Throws an InputError if there are no ties.
std::vector<MixingModel> fit_mixing_models(const MixingTable& table, Observer& observer);

}  // namespace ergmpi
