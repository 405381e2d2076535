#include "engine/degeneracy/refit.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <utility>

#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"

namespace ergmpi {
namespace {

Refit outcome_of(const Fit& fit) {
  switch (fit.outcome) {
    case Outcome::not_identified:
      return Refit::not_identified;
    case Outcome::recedes:
      return Refit::recedes;
    case Outcome::degenerate:
      return Refit::degenerate;
    case Outcome::not_converged:
      return Refit::not_converged;
    case Outcome::converged:
      break;
  }
  for (std::size_t index = 0; index < fit.estimate.size(); ++index) {
    if (!fit.offset[index] && !std::isfinite(fit.estimate[index])) return Refit::infinite;
  }
  return Refit::estimated;
}

void add_refit(const Shared<Model>& observed, const FitOptions& options, Replicates& replicates) {
  Fit result;
  Refit outcome = Refit::failed;
  try {
    Team alone;
    Observer silent;
    result = fit(observed, options, alone, silent);
    outcome = outcome_of(result);
  } catch (const std::exception&) {
    outcome = Refit::failed;
  }
  replicates.outcomes.push_back(outcome);
  for (std::size_t index = 0; index < observed->size(); ++index) {
    bool estimated = (outcome == Refit::estimated || outcome == Refit::infinite) && !result.offset[index];
    // A statistic that the constraints make constant is held at 0, with no error.
    if (estimated && result.estimate[index] == 0 && std::isnan(result.std_error[index])) {
      estimated = std::ranges::count(observed->decays(), index, &Decay::index) > 0;
    }
    replicates.estimates.push_back(estimated ? result.estimate[index] : Fit::undefined);
    replicates.std_errors.push_back(estimated ? result.std_error[index] : Fit::undefined);
  }
}

}  // namespace

Replicates Refitter::operator()(const Model& model, std::vector<std::vector<Dyad>> networks) const {
  std::vector<FitOptions> options = estimators;
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (!model.is_offset(index)) continue;
    for (FitOptions& estimator : options) estimator.offset_coefficients.push_back(truth[index]);
  }
  Replicates replicates;
  for (std::size_t replicate = 0; replicate < networks.size(); ++replicate) {
    std::vector<Dyad>& ties = networks[replicate];
    const std::vector<double> statistics = model.statistics(ties, truth);
    replicates.statistics.insert(replicates.statistics.end(), statistics.begin(), statistics.end());
    std::erase_if(ties, [&](Dyad tie) { return std::ranges::binary_search(model.network().missing, tie); });
    const Shared<Model> observed(std::make_shared<const Model>(model.observing(std::move(ties))));
    for (FitOptions& estimator : options) {
      estimator.sampling.seed = seed.then("refit").then(replicate);
      add_refit(observed, estimator, replicates);
    }
  }
  return replicates;
}

void Accuracy::add(double error, double std_error) {
  constexpr double normal_quantile = 1.959963984540054;
  if (!std::isfinite(error)) return;
  ++count_;
  sum_ += error;
  squares_ += error * error;
  if (!std::isfinite(std_error)) return;
  ++intervals_;
  if (std::abs(error) <= normal_quantile * std_error) ++covered_;
}

double Accuracy::bias() const { return sum_ / count_; }

double Accuracy::bias_mc_error() const {
  return count_ < 2 ? Fit::undefined : std::sqrt(std::max(0.0, (squares_ / count_) - (bias() * bias())) / (count_ - 1));
}

double Accuracy::rmse() const { return std::sqrt(squares_ / count_); }

}  // namespace ergmpi
