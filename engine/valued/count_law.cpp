#include "engine/valued/count_law.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ergmpi {
namespace {

constexpr double negligible_depth = 36;  // below the peak, in log-weight

/// Sums weights over stretches of counts, which it halves until they are negligible, short or nearly flat.
class Summation {
 public:
  Summation(const std::function<double(double)>& log_weight, const CountRange& range)
      : log_weight_(log_weight), range_(range) {}

  CountLaw run() {
    std::vector<Mark> marks{mark(range_.least)};
    for (auto edge = range_.edges.begin(); marks.back().at < range_.most;) {
      const Mark last = marks.back();
      edge = std::upper_bound(edge, range_.edges.end(), last.at);
      const bool fading = marks.size() > 1 && last.log_weight < std::min(marks.end()[-2].log_weight, floor());
      const double next = std::min(std::max(last.at + 4, (fading ? 16 : 2) * last.at), range_.most);
      marks.push_back(mark(edge == range_.edges.end() ? next : std::min(next, *edge)));
    }
    if (!range_.bounded && !(marks.back().log_weight < floor())) return {{}, std::numeric_limits<double>::infinity()};

    // From the highest stretch first, so that the peak is known when the others are judged.
    const auto highest = std::ranges::max_element(marks, {}, &Mark::log_weight);
    keep(marks.front(), 1);
    if (highest != marks.begin()) add(highest[-1], *highest);
    for (auto low = highest; low + 1 != marks.end(); ++low) add(*low, low[1]);
    for (auto low = marks.begin(); low + 1 < highest; ++low) add(*low, low[1]);
    return normalised();
  }

 private:
  struct Mark {
    double at;
    double log_weight;
  };

  [[nodiscard]] double floor() const { return peak_ - negligible_depth; }
  Mark mark(double count) {
    const double value = log_weight_(count);
    peak_ = std::max(peak_, value);
    return {count, value};
  }
  void keep(Mark point, double counts) {
    if (point.log_weight < floor()) return;
    kept_.push_back(point);
    counts_.push_back(counts);
  }

  /// The counts above `low`, up to and with `high`.
  void add(Mark low, Mark high) {
    const double width = high.at - low.at;
    if (width == 1) {
      keep(high, 1);
      return;
    }
    const Mark middle = mark(low.at + std::floor(width / 2));
    const double top = std::max({low.log_weight, middle.log_weight, high.log_weight});
    const double bend = std::abs(low.log_weight + high.log_weight - (2 * middle.log_weight));
    if (!(top + bend >= floor())) return;
    // The rule's error grows as the sixth power of the variation, and matters less the lower the stretch lies.
    const double variation = std::abs(high.log_weight - low.log_weight) + (3 * std::sqrt(bend));
    const bool flat = width > 4 && 6 * width < std::min(low.at, range_.most - high.at) &&
                      variation < std::min(0.3 * std::exp((peak_ - top) / 7), 4.0);
    if (flat) {
      add_by_gauss_rule(low.at + ((width + 1) / 2), width);
      return;
    }
    const bool rising = high.log_weight > low.log_weight;
    if (rising) add(middle, high);
    add(low, middle);
    if (!rising) add(middle, high);
  }

  /// The three-point rule for a sum over neighbouring counts, which is exact for polynomials of degree five.
  void add_by_gauss_rule(double centre, double counts) {
    const double squared_offset = ((3 * counts * counts) - 7) / 20;
    const double outer = counts * ((counts * counts) - 1) / (24 * squared_offset);
    keep(mark(centre - std::sqrt(squared_offset)), outer);
    keep(mark(centre), counts - (2 * outer));
    keep(mark(centre + std::sqrt(squared_offset)), outer);
  }

  [[nodiscard]] CountLaw normalised() const {
    CountLaw law;
    double total = 0;
    for (std::size_t k = 0; k < kept_.size(); ++k) {
      law.points.push_back({kept_[k].at, counts_[k] * std::exp(kept_[k].log_weight - peak_)});
      total += law.points.back().probability;
    }
    for (CountLaw::Point& point : law.points) point.probability /= total;
    law.log_total = peak_ + std::log(total);
    return law;
  }

  const std::function<double(double)>& log_weight_;
  const CountRange& range_;
  double peak_ = -std::numeric_limits<double>::infinity();
  std::vector<Mark> kept_;
  std::vector<double> counts_;  ///< that each of those stands for
};

}  // namespace

double CountLaw::mean() const {
  double sum = 0;
  for (const Point& point : points) sum += point.probability * point.value;
  return sum;
}

double CountLaw::variance() const {
  const double centre = mean();
  double sum = 0;
  for (const Point& point : points) sum += point.probability * (point.value - centre) * (point.value - centre);
  return sum;
}

CountLaw count_law(const std::function<double(double)>& log_weight, const CountRange& range) {
  return Summation(log_weight, range).run();
}

}  // namespace ergmpi
