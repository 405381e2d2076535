#pragma once

#include <optional>

#include "engine/estimation/dyad_census.hpp"
#include "engine/model/trackers.hpp"
#include "engine/prediction/dyad_sample.hpp"
#include "engine/prediction/tie_odds.hpp"

namespace ergmpi {

/// What every worker holds to predict: a model at its coefficients, on its observed network.
struct Predictor {
  struct Recipe {
    ModelSpec spec;
    std::vector<double> coefficients;
    Taper taper;
    std::vector<double> covariance;
    std::uint64_t most_census_blocks = 0;

    void serialize(auto& archive) { archive(spec, coefficients, taper, covariance, most_census_blocks); }
  };

  explicit Predictor(Recipe recipe);

  Model model;
  std::vector<double> coefficients;
  TieOdds odds;
  DyadCensus census;
  std::optional<DyadSample> sample;  ///< if the census would take too long
};

/// One task's means of weighing dyads against the rest of the observed network.
class DyadWeigher {
 public:
  explicit DyadWeigher(const Predictor& predictor);

  /// The log-odds of the tie, or nothing if the constraints do not let the dyad change.
  std::optional<double> weigh(Dyad dyad);
  /// Of the log-odds that were returned last.
  [[nodiscard]] RowView gradient() const { return row_; }

 private:
  const Predictor& predictor_;
  Trackers trackers_;
  SparseRow row_;
};

}  // namespace ergmpi
