#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace ergmpi {

double log_factorial(double count);

/// The values that a dyad may take, and the weight h(y) that each has when every coefficient is 0.
class Reference {
 public:
  enum class Kind : std::uint8_t {
    unstated,   ///< any amount that is not negative: enough to count statistics
    poisson,    ///< h(y) = 1 / y!
    geometric,  ///< h(y) = 1
    binomial,   ///< h(y) = n choose y
    uniform,    ///< h(y) = 1 from a to b
    unit        ///< h(y) = 1 on the whole interval from 0 to 1, as in a GERGM
  };
  /// Far enough below 2^53 that sums of counts stay exact.
  static constexpr double largest_count = 1e12;
  static constexpr std::string_view unit_name = "GERGM";

  /// As statnet writes it, or empty. Throws an InputError that lists the references.
  explicit Reference(std::string_view text);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] double least() const { return least_; }
  [[nodiscard]] double most() const { return most_; }
  [[nodiscard]] bool bounded() const { return kind_ >= Kind::binomial; }
  [[nodiscard]] bool continuous() const { return kind_ == Kind::unit; }

  [[nodiscard]] double log_weight(double value) const {
    if (kind_ == Kind::poisson) return -log_factorial(value);
    return kind_ == Kind::binomial ? log_factorial(most_) - log_factorial(value) - log_factorial(most_ - value) : 0;
  }

  /// Why no dyad may have this value, as the end of a sentence that begins with the value; empty if one may.
  [[nodiscard]] std::string objection_to(double value) const;

 private:
  Kind kind_ = Kind::unstated;
  std::string name_;
  double least_ = 0;
  double most_ = largest_count;
};

}  // namespace ergmpi
