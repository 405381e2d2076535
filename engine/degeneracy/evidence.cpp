#include "engine/degeneracy/evidence.hpp"

#include <cmath>

namespace ergmpi {
namespace {

std::vector<std::size_t> runs_where(auto chosen) {
  std::vector<std::size_t> runs;
  for (std::size_t run = 0; run < opposed_runs; ++run) {
    if (chosen(run)) runs.push_back(run);
  }
  return runs;
}

/// Of the means and the probabilities. `figures` gives their standard deviations.
double greatest_in_sds(const Vector& errors, const Vector& figures) {
  const Eigen::Index size = (figures.size() / 2) - 1;
  double greatest = 0;
  for (Eigen::Index k = 0; k < figures.size(); ++k) {
    if (k >= size && k < 2 * size) continue;
    const double sd = k < size ? figures[size + k] : std::sqrt(std::abs(figures[k] * (1 - figures[k])));
    const double rounding = 1e-6 * (1 + std::abs(figures[k]));
    greatest = std::max(greatest, errors[k] / (sd + rounding));
  }
  return greatest;
}

}  // namespace

Evidence::Evidence(const std::function<TieProfile(const std::vector<std::size_t>& runs)>& pool)
    : all_(pool(runs_where([](std::size_t /*run*/) { return true; }))) {
  for (std::size_t pair = 0; pair < opposed_runs / 2; ++pair) {
    but_one_pair_.push_back(pool(runs_where([&](std::size_t run) { return run / 2 != pair; })));
  }
  for (std::size_t extreme = 0; extreme < 2; ++extreme) {
    by_extreme_.push_back(pool(runs_where([&](std::size_t run) { return run % 2 == extreme; })));
  }
}

JudgedPoint Evidence::judge(double tilt, const TieScale& scale) const {
  constexpr double most_error = 0.1;  // both in standard deviations
  constexpr double most_disagreement = 0.02;
  const auto figures = [&](const TieProfile& profile) {
    return profile.figures(profile.probabilities(tilt), scale.dyads);
  };
  const Vector value = figures(all_);
  const auto pairs = static_cast<double>(but_one_pair_.size());
  Vector squares = Vector::Zero(value.size());
  for (const TieProfile& profile : but_one_pair_) squares += (figures(profile) - value).cwiseAbs2();
  const Vector noise = (squares * (pairs - 1) / pairs).cwiseSqrt();
  // Half the difference between the extremes has the same standard error as their mean.
  const Vector half_difference = (figures(by_extreme_[0]) - figures(by_extreme_[1])).cwiseAbs() / 2;
  const Vector disagreement = (half_difference - (2 * noise)).cwiseMax(0);
  const Vector errors = (noise.cwiseAbs2() + disagreement.cwiseAbs2()).cwiseSqrt();

  JudgedPoint judged{all_.point(tilt, scale), greatest_in_sds(errors, value)};
  judged.point.mc_error = unpack_figures(errors);
  judged.point.trusted =
      judged.relative_error <= most_error && greatest_in_sds(disagreement - noise, value) <= most_disagreement;
  return judged;
}

}  // namespace ergmpi
