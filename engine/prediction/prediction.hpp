#pragma once

#include <string>
#include <vector>

#include "engine/sampling/simulate.hpp"

namespace ergmpi {

/// A tie that would change the statistics by these amounts, one for each coefficient.
struct StatedChange {
  std::string name;
  std::vector<double> changes;
};

struct PredictionOptions {
  SimulationOptions simulation;    ///< with no draws, nothing is simulated; its `spacing` is set here
  std::vector<double> covariance;  ///< of the coefficients, row after row; empty if unknown
  std::vector<Dyad> dyads;         ///< canonical, sorted and distinct
  std::vector<StatedChange> stated;
  /// Marginal effects come from a sample of dyads if their census has more blocks than this.
  std::size_t most_census_blocks = 24;
};

/// One value for each dyad asked for, NaN where it is undefined.
struct TieProbabilities {
  std::vector<Dyad> dyads;
  std::vector<double> observed;     ///< 1, 0, or NaN if unobserved
  std::vector<double> conditional;  ///< given the rest of the observed network
  std::vector<double> std_error;    ///< of that
  std::vector<double> simulated;    ///< the share of the model's networks with the tie; empty without draws
  std::vector<double> imputed;      ///< the same, given all that was observed; empty if no dyad is unobserved
};

/// The slope of the conditional probability in each change statistic, averaged over the free dyads (Duxbury 2023).
/// NaN for a decay and for an infinite coefficient.
struct MarginalEffects {
  std::vector<double> estimate;
  std::vector<double> std_error;
  std::vector<double> mc_error;  ///< 0 unless dyads were sampled
  double mean_probability = 0;
};

struct StatedProbability {
  std::string name;
  double log_odds = 0;
  double probability = 0;
  double std_error = 0;
  double lower = 0;  ///< the 95% interval of the log-odds, as probabilities
  double upper = 0;
};

struct Prediction {
  TieProbabilities ties;
  std::size_t draws = 0;  ///< behind the simulated probabilities; 0 if they are exact or absent
  MarginalEffects effects;
  std::vector<StatedProbability> stated;
};

/// Standard errors are by the delta method. Time and memory grow with the actors, the ties and the dyads asked for,
/// never with all dyads.
Prediction predict(const Shared<Model>& model, const PredictionOptions& options, Team& team, Observer& observer);

}  // namespace ergmpi
