#pragma once

#include <array>
#include <cereal/types/array.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace ergmpi {

/// One column's values for eight rows, which fill a cache line and the widest vector register.
struct alignas(64) Lanes {
  static constexpr std::size_t count = 8;
  std::array<double, count> values{};

  void serialize(auto& archive) { archive(values); }
};

/// A logistic log-likelihood near one point, packed: the value, the gradient, then the information's lower triangle
/// row by row.
constexpr std::size_t packed_size(std::size_t predictors) { return (predictors + 1) * (predictors + 2) / 2; }

/// The rows of a logistic regression with counts and offsets, laid out for vector instructions.
class LogitRows {
 public:
  LogitRows() = default;
  explicit LogitRows(std::size_t predictors) : predictors_(predictors) {}

  void reserve(std::size_t rows) { lanes_.reserve((rows + Lanes::count - 1) / Lanes::count * columns()); }
  void add(std::span<const double> predictors, double offset, double tied, double untied);

  [[nodiscard]] std::size_t size() const { return rows_; }
  [[nodiscard]] double bytes() const { return static_cast<double>(lanes_.size() * sizeof(Lanes)); }
  [[nodiscard]] double predictor(std::size_t row, std::size_t index) const {
    return cell(row, first_predictor + index);
  }
  [[nodiscard]] double dyads(std::size_t row) const { return cell(row, dyads_column); }

  /// Writes the packed expansion at the coefficients. `scratch` has `packed_size` entries.
  void expand(const double* coefficients, std::span<Lanes> scratch, double* packed) const;

  void serialize(auto& archive) { archive(predictors_, rows_, lanes_); }

  enum Column : std::uint8_t { offset_column, tied_column, dyads_column, first_predictor };

 private:
  [[nodiscard]] std::size_t columns() const { return first_predictor + predictors_; }
  [[nodiscard]] double cell(std::size_t row, std::size_t column) const {
    return lanes_[(row / Lanes::count * columns()) + column].values[row % Lanes::count];
  }

  std::size_t predictors_ = 0;
  std::size_t rows_ = 0;
  std::vector<Lanes> lanes_;  ///< all columns of eight rows, then of the next eight; spare rows count no dyads
};

}  // namespace ergmpi
