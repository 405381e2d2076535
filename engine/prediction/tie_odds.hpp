#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/model/row_set.hpp"
#include "engine/sampling/simulate.hpp"

namespace ergmpi {

/// Exactly 0 or 1 where an infinite coefficient has made the log-odds overwhelming.
inline double probability_of(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// The log-odds of a tie from its change statistics, and how sure they are.
class TieOdds {
 public:
  /// The covariance may be empty. Offsets and infinite coefficients count as known, whatever it says of them.
  TieOdds(const Model& model, std::span<const double> coefficients, const Taper& taper, std::vector<double> covariance);

  /// In the observed network, which has the tie or not: that matters only to a taper.
  [[nodiscard]] double log_odds(RowView change, bool tied) const;
  /// Turns the change statistics into the gradient of the log-odds in the coefficients. They differ for a decay.
  void make_gradient(SparseRow& change) const;
  /// Of any two functions of the coefficients with these gradients; NaN if that of the coefficients is unknown.
  [[nodiscard]] double covariance(RowView one, RowView other) const;
  [[nodiscard]] double std_error(RowView gradient) const {
    return std::sqrt(std::max(covariance(gradient, gradient), 0.0));
  }

 private:
  std::vector<double> weights_;
  std::vector<double> slopes_;  ///< what multiplies each change statistic in the gradient
  std::vector<double> taper_strength_;
  std::vector<double> off_centre_;  ///< the observed statistics, less the taper's centre
  std::vector<double> covariance_;
};

}  // namespace ergmpi
