#include "engine/sampling/diagnostics.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <limits>
#include <numeric>

namespace ergmpi {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

double autocovariance(std::span<const double> centred, std::size_t length, std::size_t lag) {
  double sum = 0;
  for (std::size_t begin = 0; begin < centred.size() && lag < length; begin += length) {
    const auto chain = centred.subspan(begin, length);
    const auto later = chain.subspan(lag);
    sum += std::transform_reduce(later.begin(), later.end(), chain.begin(), 0.0);
  }
  return sum / static_cast<double>(centred.size());
}

/// Each value replaced by the normal quantile of its rank, up to a constant factor. Equal values share a rank.
std::vector<double> normal_scores(std::span<const double> series) {
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  std::vector<std::pair<double, std::size_t>> order(series.size());
  for (std::size_t place = 0; place < order.size(); ++place) order[place] = {series[place], place};
  std::sort(order.begin(), order.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<double> scores(series.size());
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    while (end < order.size() && order[end].first == order[begin].first) ++end;
    const double rank = static_cast<double>(begin + end + 1) / 2;
    const double share = (rank - 0.375) / (static_cast<double>(order.size()) + 0.25);
    const double score = boost::math::erf_inv((2 * share) - 1, InDoubles());
    for (std::size_t place = begin; place < end; ++place) scores[order[place].second] = score;
  }
  return scores;
}

}  // namespace

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance_of(std::span<const double> values) {
  const double mean = mean_of(values);
  double sum = 0;
  for (const double value : values) sum += (value - mean) * (value - mean);
  return sum / (static_cast<double>(values.size()) - 1);
}

bool is_constant(std::span<const double> values) {
  if (values.empty()) return true;
  const auto [least, most] = std::ranges::minmax(values);
  return most - least <= 1e-11 * std::max(std::abs(least), std::abs(most));
}

std::vector<double> means_of_neighbours(std::span<const double> series, std::size_t length) {
  std::vector<double> means;
  for (std::size_t begin = 0; begin < series.size(); begin += length) {
    for (std::size_t draw = begin; draw + 1 < begin + length; draw += 2) {
      means.push_back((series[draw] + series[draw + 1]) / 2);
    }
  }
  return means;
}

double variance_of_mean(std::span<const double> series, std::size_t chains) {
  constexpr std::size_t longest_lag = 48;
  const std::size_t length = series.size() / chains;
  const double mean = mean_of(series);
  std::vector<double> centred(series.size());
  std::ranges::transform(series, centred.begin(), [&](double value) { return value - mean; });

  const double variance = autocovariance(centred, length, 0);
  double sum = -variance;
  std::size_t lag = 0;
  for (double ceiling = 2 * variance; lag < length; lag += 2) {
    // Averaging neighbours keeps the mean and halves the lags, so the cost stays linear in the length.
    if (lag >= longest_lag) return variance_of_mean(means_of_neighbours(series, length), chains);
    const double pair = autocovariance(centred, length, lag) + autocovariance(centred, length, lag + 1);
    if (pair <= 0) break;
    ceiling = std::min(ceiling, pair);
    sum += 2 * ceiling;
  }
  // Estimating the mean costs about as many values as there are lags in the sum.
  const auto count = static_cast<double>(series.size());
  const double spent = std::min(static_cast<double>(std::min(2 * lag, length)), count / 2);
  return std::max(sum, variance) / (count - spent);
}

double effective_size(std::span<const double> series, std::size_t chains) {
  if (is_constant(series)) return no_value;
  return std::min(variance_of(series) / variance_of_mean(series, chains), static_cast<double>(series.size()));
}

double least_effective_size(const Draws& draws) {
  double least = no_value;
  for (std::size_t statistic = 0; statistic < draws.statistics; ++statistic) {
    least = std::fmin(least, effective_size(draws.series(statistic), draws.chains.size()));
  }
  return least;
}

double split_rhat(std::span<const double> series, std::size_t chains) {
  const std::size_t length = series.size() / chains;
  const std::size_t half = length / 2;
  if (half < 2 || is_constant(series)) return no_value;
  const std::vector<double> scores = normal_scores(series);
  std::vector<double> means;
  std::vector<double> variances;
  for (std::size_t begin = 0; begin < scores.size(); begin += length) {
    for (const std::size_t offset : {std::size_t{0}, length - half}) {
      const auto part = std::span(scores).subspan(begin + offset, half);
      means.push_back(mean_of(part));
      variances.push_back(variance_of(part));
    }
  }
  return std::sqrt(1 - (1 / static_cast<double>(half)) + (variance_of(means) / mean_of(variances)));
}

std::vector<DrawSummary> summarise(const Draws& draws) {
  std::vector<DrawSummary> summaries;
  for (std::size_t statistic = 0; statistic < draws.statistics && draws.total() > 0; ++statistic) {
    const std::vector<double> series = draws.series(statistic);
    summaries.push_back({mean_of(series), std::sqrt(variance_of(series)), effective_size(series, draws.chains.size()),
                         split_rhat(series, draws.chains.size())});
  }
  return summaries;
}

}  // namespace ergmpi
