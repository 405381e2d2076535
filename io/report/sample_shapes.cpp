#include "io/report/sample_shapes.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "engine/sampling/diagnostics.hpp"

namespace ergmpi {
namespace {

std::vector<plot::Point> histogram_outline(std::span<const double> sorted) {
  std::vector<plot::Point> outline{{sorted.front() - 0.5, 0}};
  for (int step = 0; sorted.front() + step <= sorted.back(); ++step) {
    const double value = sorted.front() + step;
    const auto count = static_cast<double>(std::ranges::equal_range(sorted, value).size());
    const double share = count / static_cast<double>(sorted.size());
    outline.insert(outline.end(), {{value - 0.5, share}, {value + 0.5, share}});
  }
  outline.push_back({sorted.back() + 0.5, 0});
  return outline;
}

}  // namespace

std::vector<plot::Point> density_outline(std::vector<double> values) {
  std::ranges::sort(values);
  const double spread = values.back() - values.front();
  const bool whole = std::ranges::all_of(values, [](double value) { return value == std::round(value); });
  if (whole && spread <= 30) return histogram_outline(values);

  constexpr int steps = 100;
  const auto count = static_cast<double>(values.size());
  const double silverman = 0.9 * std::sqrt(variance_of(values)) * std::pow(count, -0.2);
  const double bandwidth = std::max({silverman, spread / 60, whole ? 0.7 : 0});
  const double low = values.front() - (2.5 * bandwidth);
  const double high = values.back() + (2.5 * bandwidth);
  std::vector<plot::Point> outline{{low, 0}};
  for (int step = 1; step < steps; ++step) {
    const double at = std::lerp(low, high, step / double{steps});
    double sum = 0;
    for (const double value : std::span(std::ranges::lower_bound(values, at - (4 * bandwidth)),
                                        std::ranges::upper_bound(values, at + (4 * bandwidth)))) {
      sum += std::exp(-(value - at) * (value - at) / (2 * bandwidth * bandwidth));
    }
    outline.push_back({at, sum / (count * bandwidth * std::sqrt(2 * std::numbers::pi))});
  }
  outline.push_back({high, 0});
  return outline;
}

std::vector<double> autocorrelations(std::span<const double> series, std::size_t chains, std::size_t most_lag) {
  const std::size_t length = series.size() / chains;
  const double mean = mean_of(series);
  std::vector<double> sums(std::min(most_lag + 1, length));
  for (std::size_t lag = 0; lag < sums.size(); ++lag) {
    for (std::size_t first = 0; first < series.size(); first += length) {
      for (std::size_t at = first + lag; at < first + length; ++at) {
        sums[lag] += (series[at] - mean) * (series[at - lag] - mean);
      }
    }
  }
  const double variance = sums[0];
  for (double& sum : sums) sum /= variance;
  return sums;
}

}  // namespace ergmpi
