#include "engine/estimation/logit_rows.hpp"

#include <numbers>

#include "engine/support/wide.hpp"

namespace ergmpi {
namespace {

/// 1 / k!, for exp(r) with |r| <= log(2) / 2.
constexpr auto exp_series = [] {
  std::array<double, 13> series{1};
  for (std::size_t k = 1; k < series.size(); ++k) series[k] = series[k - 1] / static_cast<double>(k);
  return series;
}();

/// 2 / (2k + 1), for log(1 + e) = 2 atanh(s) with s = e / (2 + e) <= 1/3.
constexpr auto log_series = [] {
  std::array<double, 15> series{};
  for (std::size_t k = 0; k < series.size(); ++k) series[k] = 2 / static_cast<double>((2 * k) + 1);
  return series;
}();

/// The hot loop, `width` rows at a time. The library's exp and log would take most of it, so they are spelled out, to
/// within 1e-15. Choices are made on bits, and vectors are passed by reference, because the compiler settles both
/// comparisons and calling conventions before it knows which instructions the caller may use.
template <std::size_t Size>
struct LogitKernel {
  static constexpr std::size_t width = Size / sizeof(double);
  using Reals = typename Register<double, Size>::Type;
  using Bits = typename Register<std::uint64_t, Size>::Type;

  /// Horner's rule on the even and the odd powers side by side, which halves the wait for the result.
  template <std::size_t Terms>
  [[gnu::always_inline]] static void sum_series(const std::array<double, Terms>& series, const Reals& x, Reals& sum) {
    const Reals square = x * x;
    Reals even = Reals{} + series[Terms - 1];
    Reals odd = Reals{} + series[Terms - 2];
#pragma GCC unroll 8
    for (std::size_t k = Terms - 3; k > 0; k -= 2) {
      even = (even * square) + series[k];
      odd = (odd * square) + series[k - 1];
    }
    sum = (even * square) + series[0] + (odd * x);
  }

  /// exp(-x) for x >= 0. It stops falling at x = 200, so that no product of it is a slow subnormal number.
  [[gnu::always_inline]] static void exp_of_minus(const Reals& x, Reals& result) {
    constexpr double rounder = 0x1.8p52;  // adding it leaves the nearest integer in the low bits
    const Reals room = 200 - x;
    const Bits beyond = Bits{} - (Bits(room) >> 63);
    const auto capped = Reals((Bits(x) & ~beyond) | (Bits(Reals{} + 200) & beyond));
    const Reals shifted = rounder - (capped * std::numbers::log2e);
    sum_series(exp_series, ((rounder - shifted) * std::numbers::ln2) - capped, result);
    result = Reals(Bits(result) + (Bits(shifted) << 52));
  }

  /// `row` steps by `stride` from one column to the next.
  [[gnu::always_inline]] static void add_rows(const Reals* row, std::size_t predictors, const double* coefficients,
                                              Reals* sums) {
    const Reals* x = row + (LogitRows::first_predictor * stride);
    Reals log_odds = row[LogitRows::offset_column * stride];
    for (std::size_t j = 0; j < predictors; ++j) log_odds += coefficients[j] * x[j * stride];

    // All is in terms of the less likely outcome, whose odds are at most 1.
    const Bits sign = Bits(log_odds) & (std::uint64_t{1} << 63);
    const auto size = Reals(Bits(log_odds) ^ sign);
    const Reals dyads = row[LogitRows::dyads_column * stride];
    const Bits tie_is_likely = (sign >> 63) - 1;
    const auto tied_if_unlikely = Reals(Bits(row[LogitRows::tied_column * stride]) ^ sign);
    const Reals surprises = Reals(Bits(dyads) & tie_is_likely) - tied_if_unlikely;

    Reals odds;
    exp_of_minus(size, odds);
    const Reals inverse = 1 / ((1 + odds) * (2 + odds));
    const Reals likely = inverse * (2 + odds);
    const Reals ratio = inverse * odds * (1 + odds);
    Reals log_series_sum;
    sum_series(log_series, ratio * ratio, log_series_sum);

    const Reals expected = dyads * odds * likely;
    const auto residual = Reals(Bits(expected - surprises) ^ sign);
    const Reals variance = expected * likely;
    sums[0] -= (surprises * size) + (dyads * ratio * log_series_sum);
    Reals* information = sums + 1 + predictors;
    for (std::size_t j = 0; j < predictors; ++j) {
      sums[1 + j] += residual * x[j * stride];
      const Reals weighted = variance * x[j * stride];
      for (std::size_t k = 0; k <= j; ++k) *information++ += weighted * x[k * stride];
    }
  }

  [[gnu::always_inline]] static void run(std::span<const Lanes> lanes, std::size_t predictors,
                                         const double* coefficients, Lanes* scratch, double* packed) {
    auto* sums = reinterpret_cast<Reals*>(scratch);
    for (std::size_t entry = 0; entry < packed_size(predictors); ++entry) sums[entry] = Reals{};
    for (std::size_t first = 0; first < lanes.size(); first += LogitRows::first_predictor + predictors) {
      for (std::size_t part = 0; part < stride; ++part) {
        add_rows(reinterpret_cast<const Reals*>(&lanes[first]) + part, predictors, coefficients, sums);
      }
    }
    for (std::size_t entry = 0; entry < packed_size(predictors); ++entry) {
      double total = 0;
      for (std::size_t lane = 0; lane < width; ++lane) total += sums[entry][lane];
      packed[entry] = total;
    }
  }

  static constexpr std::size_t stride = Lanes::count / width;
};

}  // namespace

void LogitRows::add(std::span<const double> predictors, double offset, double tied, double untied) {
  const std::size_t lane = rows_++ % Lanes::count;
  if (lane == 0) lanes_.resize(lanes_.size() + columns());
  const std::span<Lanes> last = std::span(lanes_).last(columns());
  last[offset_column].values[lane] = offset;
  last[tied_column].values[lane] = tied;
  last[dyads_column].values[lane] = tied + untied;
  for (std::size_t j = 0; j < predictors_; ++j) last[first_predictor + j].values[lane] = predictors[j];
}

void LogitRows::expand(const double* coefficients, std::span<Lanes> scratch, double* packed) const {
  run_widest<LogitKernel>(std::span(lanes_), predictors_, coefficients, scratch.data(), packed);
}

}  // namespace ergmpi
