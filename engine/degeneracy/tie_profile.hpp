#pragma once

#include <span>
#include <vector>

#include "engine/degeneracy/map_point.hpp"
#include "engine/enumeration/attainable.hpp"
#include "engine/estimation/linear_algebra.hpp"

namespace ergmpi {

/// A model by its number of ties: the weight of each number, and the statistics of the networks that have it.
/// Adding a tilt to the coefficient of edges changes only the weights.
struct TieProfile {
  std::vector<double> ties;  ///< rising
  std::vector<double> log_weight;
  std::vector<double> mean;  ///< of the statistics, for one number of ties after another
  std::vector<double> variance;
  std::vector<double> on_boundary;  ///< the share of networks with no MLE; empty if unknown

  /// Of a table whose rows have those masses. `boundary` flags its rows, or is empty.
  static TieProfile of(const Attainable& table, std::span<const double> log_masses,
                       std::span<const std::uint8_t> boundary = {});

  [[nodiscard]] std::vector<double> probabilities(double tilt) const;
  /// The statistics' means, then their standard deviations, then the probabilities of no ties and of `dyads` ties.
  [[nodiscard]] Vector figures(std::span<const double> probabilities, double dyads) const;
  /// With no Monte Carlo error.
  [[nodiscard]] MapPoint point(double tilt, const TieScale& scale) const;

  void serialize(auto& archive) { archive(ties, log_weight, mean, variance, on_boundary); }
};

MapPoint::Figures unpack_figures(const Vector& figures);

/// Whether two peaks, each with at least 1% of the mass, have a trough between them under a tenth of the lower.
bool is_bimodal(std::span<const double> ties, std::span<const double> probabilities);

}  // namespace ergmpi
