#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "engine/estimation/linear_algebra.hpp"

namespace ergmpi {

/// A row of single-precision numbers for each actor, padded with zeros to whole cache lines, so that a kernel can take
/// it as vector registers of any size.
class FloatRows {
 public:
  struct alignas(64) Line {
    static constexpr std::size_t count = 16;
    std::array<float, count> values{};
  };

  FloatRows(std::size_t rows, std::size_t width)
      : rows_(rows), width_(width), lines_((width + Line::count - 1) / Line::count), all_(rows * lines_) {}
  explicit FloatRows(const Matrix& values) : FloatRows(values.rows(), values.cols()) {
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::size_t column = 0; column < width_; ++column)
        at(row, column) = static_cast<float>(values(index(row), index(column)));
    }
  }

  [[nodiscard]] std::size_t row_bytes() const { return lines_ * sizeof(Line); }
  [[nodiscard]] Line* row(std::size_t row) { return &all_[row * lines_]; }
  [[nodiscard]] const Line* row(std::size_t row) const { return &all_[row * lines_]; }
  [[nodiscard]] float& at(std::size_t row, std::size_t column) {
    return this->row(row)[column / Line::count].values[column % Line::count];
  }
  void prefetch(std::size_t row) const {
    for (std::size_t line = 0; line < lines_; ++line) __builtin_prefetch(this->row(row) + line);
  }

  [[nodiscard]] Matrix matrix() {
    Matrix values(rows_, width_);
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::size_t column = 0; column < width_; ++column) values(index(row), index(column)) = at(row, column);
    }
    return values;
  }

 private:
  static Eigen::Index index(std::size_t place) { return static_cast<Eigen::Index>(place); }

  std::size_t rows_;
  std::size_t width_;
  std::size_t lines_;
  std::vector<Line> all_;
};

}  // namespace ergmpi
