// The members of LadderEstimate that say where it could be wrong.
#include <algorithm>
#include <cmath>

#include "engine/degeneracy/ladder_estimate.hpp"

namespace ergmpi {

/// The logarithms of the rungs' probabilities, which do not underflow.
Vector LadderEstimate::log_shares(double tilt) const {
  const TieProfile& profile = evidence_.profile();
  Vector logs = as_vector(profile.log_weight) + (tilt * as_vector(profile.ties));
  logs.array() -= logs.maxCoeff();
  return logs.array() - std::log(logs.array().max(-100).exp().sum());
}

/// How wrong each rung's log-weight could be, relative to this one's: as much as the passes differ on the way there.
/// On a loop there are two ways, one of them over the exact step between the ends.
Vector LadderEstimate::doubts_from(Eigen::Index rung) const {
  using ByDirection = Eigen::Matrix<double, 2, opposed_runs / 2>;
  const Eigen::Index rungs = deviations_.cols() + 1;
  Vector doubts = Vector::Constant(rungs, HUGE_VAL);
  doubts[rung] = 0;
  for (const bool upwards : {true, false}) {
    ByDirection gathered = ByDirection::Zero();
    double correction = 0;
    double greatest = 0;
    for (Eigen::Index distance = 1; distance < rungs; ++distance) {
      const Eigen::Index reached = (rung + rungs + (upwards ? distance : -distance)) % rungs;
      const Eigen::Index step = upwards ? (reached + rungs - 1) % rungs : reached;
      if (step < deviations_.cols()) {
        gathered += Eigen::Map<const ByDirection>(&deviations_(0, step));
        correction += std::abs(missed_) * dispute_[step];
      } else if (!is_loop()) {
        break;
      }
      const double noise = gathered.norm() / opposed_runs;
      greatest = std::max(greatest, std::abs((gathered.row(0) - gathered.row(1)).mean()) + (2 * noise) + correction);
      doubts[reached] = std::min(doubts[reached], greatest);
    }
  }
  return doubts;
}

Vector LadderEstimate::hidden_shares(double tilt) const {
  constexpr double linear_doubt = 1;  // up to here the jackknife tells the truth
  const Vector logs = log_shares(tilt).head(deviations_.cols() + 1);
  Eigen::Index likeliest = 0;
  logs.maxCoeff(&likeliest);
  const Vector doubts = doubts_from(likeliest);
  return (doubts.array() > linear_doubt).select((logs + doubts).array().max(-100).min(logs[likeliest]).exp(), 0);
}

bool LadderEstimate::may_hide_weight(double tilt) const {
  constexpr double most_hidden = 0.002;
  return std::ranges::any_of(passes_, &LadderPass::stuck) || hidden_shares(tilt).sum() > most_hidden;
}

bool LadderEstimate::may_weigh_beyond_top(double tilt) const {
  constexpr double negligible = -20;
  if (is_loop()) return false;
  const Vector logs = log_shares(tilt);
  const Eigen::Index top = deviations_.cols();
  const bool still_rising = logs[top] > logs[top - (top / 20)];
  return ends_.unchecked || still_rising || logs.tail(logs.size() - top).maxCoeff() > negligible;
}

std::vector<double> LadderEstimate::influence(double tilt) const {
  if (steps() == 0) return {};
  const TieProfile& profile = evidence_.profile();
  std::vector<double> shares = profile.probabilities(tilt);
  Eigen::Map<Vector> feared(shares.data(), std::ssize(shares));
  feared.head(deviations_.cols() + 1) += hidden_shares(tilt);
  feared /= feared.sum();
  const double mean = as_vector(shares).dot(as_vector(profile.ties));
  // An error in a step scales the weights of all the rungs above it, and on a loop the other steps make up for it.
  Vector pull(steps());
  double below = 0;
  for (std::size_t step = 0; step < steps(); ++step) {
    below += shares[step] * (mean - profile.ties[step]);
    pull[static_cast<Eigen::Index>(step)] = below;
  }
  if (is_loop()) pull.array() -= pull.dot(dispute_);
  const double strongest = pull.cwiseAbs().maxCoeff() + 1e-9;
  const double likeliest = std::ranges::max(shares);

  std::vector<double> needs(steps());
  for (std::size_t step = 0; step < steps(); ++step) {
    const double occupancy = std::sqrt(std::max(shares[step], shares[step + 1]) / likeliest);
    needs[step] = std::max(occupancy, std::abs(as_span(pull)[step]) / strongest);
  }
  return needs;
}

}  // namespace ergmpi
