#pragma once

#include <functional>
#include <span>
#include <vector>

namespace ergmpi {

/// A distribution of one count, as weighted points. Where the weights vary slowly a point stands for many counts, so
/// that a mean in the millions takes no more points than one in the hundreds. Sums are good to about nine digits.
struct CountLaw {
  struct Point {
    double value;
    double probability;
  };
  std::vector<Point> points;  ///< none if the total is infinite
  double log_total = 0;       ///< of the weights

  [[nodiscard]] bool finite() const { return !points.empty(); }
  [[nodiscard]] double mean() const;
  [[nodiscard]] double variance() const;
};

/// The counts that a law may give, and the shape of its log-weights.
struct CountRange {
  double least = 0;
  double most = 0;
  bool bounded = true;            ///< otherwise weights that are not negligible at `most` have an infinite total
  std::span<const double> edges;  ///< the log-weights are smooth but between neighbours in this rising list
};

CountLaw count_law(const std::function<double(double)>& log_weight, const CountRange& range);

}  // namespace ergmpi
