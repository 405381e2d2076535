#include "engine/degeneracy/tie_profile.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace ergmpi {

TieScale TieScale::of(std::uint64_t dyads, std::size_t most_bins) {
  TieScale scale{static_cast<double>(dyads), {0}};
  const auto bins = static_cast<double>(std::min<std::uint64_t>(dyads + 1, most_bins));
  while (static_cast<double>(scale.bins.size()) < bins) {
    const auto bin = static_cast<double>(scale.bins.size());
    const double ideal = std::round(scale.dyads * std::pow(std::sin(std::numbers::pi / 2 * bin / bins), 2));
    scale.bins.push_back(std::clamp(ideal, scale.bins.back() + 1, scale.dyads + 1 - (bins - bin)));
  }
  return scale;
}

TieProfile TieProfile::of(const Attainable& table, std::span<const double> log_masses,
                          std::span<const std::uint8_t> boundary) {
  const std::size_t size = table.width - 1;
  double fewest = HUGE_VAL;
  for (std::size_t row = 0; row < table.size(); ++row) fewest = std::min(fewest, table.row(row).back());
  std::vector<std::vector<std::size_t>> rows_by_ties;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const auto level = static_cast<std::size_t>(table.row(row).back() - fewest);
    rows_by_ties.resize(std::max(rows_by_ties.size(), level + 1));
    if (log_masses[row] > -HUGE_VAL) rows_by_ties[level].push_back(row);
  }

  TieProfile profile;
  for (const std::vector<std::size_t>& rows : rows_by_ties) {
    if (rows.empty()) continue;
    // Sums are taken about the heaviest row, so that a small variance is not lost beside a large mean.
    const std::size_t heaviest = std::ranges::max(rows, {}, [&](std::size_t row) { return log_masses[row]; });
    const std::span<const double> origin = table.row(heaviest);
    std::vector<double> sum(size);
    std::vector<double> squares(size);
    double total = 0;
    double flagged = 0;
    for (const std::size_t row : rows) {
      const double mass = std::exp(log_masses[row] - log_masses[heaviest]);
      total += mass;
      if (!boundary.empty() && boundary[row] != 0) flagged += mass;
      for (std::size_t k = 0; k < size; ++k) {
        const double offset = table.row(row)[k] - origin[k];
        sum[k] += mass * offset;
        squares[k] += mass * offset * offset;
      }
    }
    profile.ties.push_back(origin.back());
    profile.log_weight.push_back(log_masses[heaviest] + std::log(total));
    if (!boundary.empty()) profile.on_boundary.push_back(flagged / total);
    for (std::size_t k = 0; k < size; ++k) {
      profile.mean.push_back(origin[k] + (sum[k] / total));
      profile.variance.push_back(std::max(0.0, (squares[k] / total) - std::pow(sum[k] / total, 2)));
    }
  }
  return profile;
}

std::vector<double> TieProfile::probabilities(double tilt) const {
  std::vector<double> shares(ties.size());
  for (std::size_t level = 0; level < ties.size(); ++level) shares[level] = log_weight[level] + (tilt * ties[level]);
  const double highest = std::ranges::max(shares);
  for (double& share : shares) share = share > highest - 690 ? std::exp(share - highest) : 0;  // no slow denormals
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

Vector TieProfile::figures(std::span<const double> probabilities, double dyads) const {
  const Eigen::Index levels = std::ssize(ties);
  const Eigen::Index size = std::ssize(mean) / levels;
  const Eigen::Map<const Matrix> means(mean.data(), size, levels);
  const Eigen::Map<const Matrix> variances(variance.data(), size, levels);
  Vector result((2 * size) + 2);
  for (Eigen::Index k = 0; k < size; ++k) {
    result[k] = means.row(k).dot(as_vector(probabilities));
    const auto squares = variances.row(k).array() + (means.row(k).array() - result[k]).square();
    result[size + k] = std::sqrt(squares.matrix().dot(as_vector(probabilities)));
  }
  result[2 * size] = ties.front() == 0 ? probabilities.front() : 0;
  result[(2 * size) + 1] = ties.back() == dyads ? probabilities.back() : 0;
  return result;
}

MapPoint TieProfile::point(double tilt, const TieScale& scale) const {
  const std::vector<double> shares = probabilities(tilt);
  const Vector values = figures(shares, scale.dyads);
  MapPoint point;
  point.value = unpack_figures(values);
  point.mc_error = unpack_figures(Vector::Zero(values.size()));
  if (!on_boundary.empty()) point.p_no_mle = std::min(1.0, as_vector(on_boundary).dot(as_vector(shares)));
  point.bimodal = is_bimodal(ties, shares);
  point.tie_count.resize(scale.bins.size());
  for (std::size_t level = 0, bin = 0; level < ties.size(); ++level) {
    while (bin + 1 < scale.bins.size() && scale.bins[bin + 1] <= ties[level]) ++bin;
    point.tie_count[bin] += shares[level];
  }
  return point;
}

MapPoint::Figures unpack_figures(const Vector& figures) {
  const Eigen::Index size = (figures.size() / 2) - 1;
  const auto sds = figures.begin() + size;
  return {{figures.begin(), sds}, {sds, sds + size}, figures[2 * size], figures[(2 * size) + 1]};
}

bool is_bimodal(std::span<const double> ties, std::span<const double> probabilities) {
  std::vector<double> peak_from(ties.size());
  std::inclusive_scan(probabilities.rbegin(), probabilities.rend(), peak_from.rbegin(),
                      [](double a, double b) { return std::max(a, b); });
  double peak_before = 0;
  double mass_before = 0;
  for (std::size_t level = 1; level < ties.size(); ++level) {
    peak_before = std::max(peak_before, probabilities[level - 1]);
    mass_before += probabilities[level - 1];
    const double trough = ties[level] > ties[level - 1] + 1 ? 0 : probabilities[level];
    const bool both_weigh = std::min(mass_before, 1 - mass_before - trough) >= 0.01;
    if (both_weigh && trough < 0.1 * std::min(peak_before, peak_from[level])) return true;
  }
  return false;
}

}  // namespace ergmpi
