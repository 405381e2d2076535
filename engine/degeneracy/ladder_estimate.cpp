#include "engine/degeneracy/ladder_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/degeneracy/open_dyads.hpp"

namespace ergmpi {
namespace {

struct CompleteGraphStatistics {
  explicit CompleteGraphStatistics(const Model& model) {
    const OpenDyads open(model, model.initial_coefficients());
    values = model.statistics(open.network_with(open.count()), model.initial_coefficients());
  }

  std::vector<double> values;
};

double log_sum(const std::vector<std::size_t>& runs, auto log_of) {
  const double highest = log_of(std::ranges::max(runs, {}, log_of));
  double sum = 0;
  for (const std::size_t run : runs) sum += std::exp(log_of(run) - highest);
  return highest + std::log(sum);
}

Vector shares_of_squares(const Matrix& deviations) {
  const Vector squares = deviations.colwise().squaredNorm().array() + 1e-20;
  return squares / squares.sum();
}

}  // namespace

LadderEnds LadderEnds::of(const Model& model, const std::vector<double>& coefficients) {
  constexpr std::uint64_t most_ties = 1 << 21;
  const OpenDyads open(model, coefficients);
  LadderEnds ends{static_cast<double>(open.settled_ties()), static_cast<double>(open.count()), {}, 0, false};
  ends.unchecked = open.count() > most_ties && model.dependence() == Dependence::general;
  if (open.count() > most_ties) return ends;

  const auto is_finite = [](double value) { return std::isfinite(value); };
  ends.densest_statistics = model.decays().empty() && std::ranges::all_of(coefficients, is_finite)
                                ? model.from_structure<CompleteGraphStatistics>().values
                                : model.statistics(open.network_with(open.count()), coefficients);
  const std::vector<double> lowest = model.statistics(open.network_with(0), coefficients);
  const std::vector<double> weights = model.weights(coefficients);
  for (std::size_t k = 0; k < model.size(); ++k) {
    if (is_finite(coefficients[k])) ends.densest_log_weight += weights[k] * (ends.densest_statistics[k] - lowest[k]);
  }
  return ends;
}

LadderEstimate::LadderEstimate(std::vector<LadderPass> passes, LadderEnds ends)
    : passes_(std::move(passes)),
      ends_(std::move(ends)),
      deviations_(deviations()),
      dispute_(shares_of_squares(deviations_)),
      evidence_([this](const std::vector<std::size_t>& runs) { return pool(runs); }) {
  std::vector<std::size_t> all(passes_.size());
  std::iota(all.begin(), all.end(), 0);
  missed_ = missed_by(log_ratios(all));
}

Matrix LadderEstimate::deviations() const {
  Matrix ratios(passes_.size(), steps());
  for (Eigen::Index run = 0; run < ratios.rows(); ++run) {
    ratios.row(run) = as_vector(passes_[run].rise) - as_vector(passes_[run].fall);
  }
  return ratios.rowwise() - ratios.colwise().mean();
}

std::vector<double> LadderEstimate::log_ratios(const std::vector<std::size_t>& runs) const {
  std::vector<double> ratios(steps());
  for (std::size_t step = 0; step < steps(); ++step) {
    ratios[step] = log_sum(runs, [&](std::size_t run) { return passes_[run].rise[step]; }) -
                   log_sum(runs, [&](std::size_t run) { return passes_[run].fall[step]; });
  }
  return ratios;
}

double LadderEstimate::missed_by(const std::vector<double>& ratios) const {
  return is_loop() ? ends_.densest_log_weight - std::accumulate(ratios.begin(), ratios.end(), 0.0) : 0;
}

TieProfile LadderEstimate::pool(const std::vector<std::size_t>& runs) const {
  const std::vector<double> ratios = log_ratios(runs);
  const double missed = missed_by(ratios);
  TieProfile profile{{ends_.fewest_ties}, {0}, {}, {}, {}};
  for (std::size_t step = 0; step < steps(); ++step) {
    profile.ties.push_back(profile.ties.back() + 1);
    profile.log_weight.push_back(profile.log_weight.back() + ratios[step] + (missed * as_span(dispute_)[step]));
  }

  const auto count = static_cast<double>(runs.size());
  Vector mean = Vector::Zero(std::ssize(passes_.front().mean));
  Vector variance = mean;
  for (const std::size_t run : runs) mean += as_vector(passes_[run].mean);
  mean /= count;
  for (const std::size_t run : runs) {
    variance += (as_vector(passes_[run].variance) + (as_vector(passes_[run].mean) - mean).cwiseAbs2()) / count;
  }
  profile.mean.assign(mean.begin(), mean.end());
  profile.variance.assign(variance.begin(), variance.end());

  if (is_loop() || ends_.densest_statistics.empty()) return profile;
  profile.ties.push_back(ends_.fewest_ties + ends_.open_dyads);
  profile.log_weight.push_back(ends_.densest_log_weight);
  profile.mean.insert(profile.mean.end(), ends_.densest_statistics.begin(), ends_.densest_statistics.end());
  profile.variance.resize(profile.mean.size());
  return profile;
}

}  // namespace ergmpi
