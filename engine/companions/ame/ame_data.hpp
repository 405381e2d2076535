#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/companions/ame/ame.hpp"
#include "engine/companions/glm/matrices.hpp"

namespace ergmpi {

/// The inverse Wishart prior of a covariance, whose scale is `spread` times the identity.
struct CovariancePrior {
  double spread = 1;
  double freedom = 1;
};

/// What every chain reads: the responses and covariates as dense matrices, the priors, and sums that never change.
/// A square matrix has the tail as its row and zeros on its diagonal, and is symmetric if the network is undirected.
class AmeData {
 public:
  /// Throws an InputError if the model does not suit the network.
  explicit AmeData(const AmeSpec& spec);

  [[nodiscard]] bool binary() const { return response.family == Family::binomial; }
  [[nodiscard]] bool directed() const { return sides == 2; }
  [[nodiscard]] double pairs() const { return static_cast<double>(actors * (actors - 1)) / 2; }
  /// Of the variances and correlations, as amen calls them.
  [[nodiscard]] std::vector<std::string> variance_names() const;

  Model model;
  ResponseSummary response;
  Eigen::Index actors;
  Eigen::Index sides;  ///< 2 if directed: the dyads of a pair, and the additive effects of an actor
  Eigen::Index rank;
  /// The priors suit a Gaussian response whose standard deviation is from 1 to 10, and would swamp a smaller one. They
  /// and everything here are in the unit nearest to 1 that makes it so.
  double unit = 1;

  Matrix values;      ///< NaN where unobserved
  Matrix covariates;  ///< a square matrix in each column

  std::array<Matrix, 2> products;  ///< of the covariates over dyads: with themselves, and with those of the reverse
  Matrix totals;                   ///< (actor, covariate) as a sender and, to the right of that, as a receiver
  Matrix centred_total_products;   ///< the products of those columns, about their means
  Matrix mean_total_products;      ///< what that leaves out

  Matrix coefficient_precision;
  CovariancePrior effect_prior;
  CovariancePrior position_prior;  ///< of each dimension alone, if undirected

 private:
  void fill_matrices(const Network& network);
  void sum_covariates();
  void set_coefficient_prior();
  void set_covariance_priors();
};

}  // namespace ergmpi
