#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/degeneracy/refit.hpp"
#include "io/result/grid_record.hpp"

namespace ergmpi {

extern const GridResultKind study_result;

/// In the order of `Refit`.
inline constexpr std::array refit_names{"estimated",  "infinite",      "recedes", "not_identified",
                                        "degenerate", "not_converged", "failed"};

/// Follows `write_grid_heading`.
void write_study_heading(const Group& study, const std::vector<std::string>& estimators, std::size_t replicates);
/// One for each replicate. Replicate r of point p is record p × replicates + r.
std::vector<double> study_records(const Replicates& replicates, std::size_t estimators, bool trusted);

/// How the estimators did at each point. Arrays are by point, estimator and then coefficient or outcome.
struct StudySummary {
  GridHeading heading;
  std::vector<std::string> estimators;
  std::size_t replicates = 0;
  std::vector<double> bias;
  std::vector<double> bias_mc_error;
  std::vector<double> rmse;
  std::vector<double> coverage;
  std::vector<double> p_no_estimate;
  std::vector<double> outcome_shares;
  std::vector<bool> trusted;
};

StudySummary read_study_summary(const Group& study);

}  // namespace ergmpi
