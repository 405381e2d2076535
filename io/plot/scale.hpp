#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace ergmpi::plot {

/// The least and the greatest of the finite values that it was shown.
struct Range {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void include(double value);
  /// The same if it has any length to speak of, and else a range around it.
  [[nodiscard]] Range opened() const;
  /// Where the value lies: 0 at `low` and 1 at `high`.
  [[nodiscard]] double share(double value) const { return (value - low) / (high - low); }
};

/// What runs along one side of a panel. Its range grows to hold the panel's marks.
struct Axis {
  enum class Kind : std::uint8_t {
    numbers,
    whole_numbers,
    log_counts,  ///< log(1 + count), so that 0 has a place
    categories,  ///< at 0, 1, 2, ...; from the left or from the top
    hidden
  };

  Axis(std::string name = {}, Kind type = Kind::numbers) : title(std::move(name)), kind(type) {}
  Axis(std::string name, std::vector<std::string> labels)
      : title(std::move(name)), kind(Kind::categories), categories(std::move(labels)) {}

  std::string title;
  Kind kind;
  std::vector<std::string> categories;
  Range range;
  bool padded = true;  ///< whether to leave room around the marks
};

struct Tick {
  double value;
  std::string label;
};

/// An axis laid along a stretch of pixels, which runs from its low end to its high end.
class Scale {
 public:
  Scale(const Axis& axis, double low_pixel, double high_pixel);

  double operator()(double value) const;
  /// Round values, or every category. Numbers are at least `spacing` pixels apart, or as far as their labels need
  /// if they stand `side_by_side`.
  [[nodiscard]] std::vector<Tick> ticks(double spacing, bool side_by_side) const;

 private:
  [[nodiscard]] double warped(double value) const;
  [[nodiscard]] std::vector<Tick> decade_ticks(double most) const;

  const Axis* axis_;
  Range range_;  ///< warped and padded
  double low_pixel_;
  double high_pixel_;
};

/// The least of 1, 2, 5, 10, 20, ... and their tenths that is at least `least`.
double round_step(double least);

}  // namespace ergmpi::plot
