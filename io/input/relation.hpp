#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "io/input/labels.hpp"

namespace ergmpi::input {

struct LabelPair {
  Label from;
  Label to;
  std::uint32_t line;
};

/// A number for each pair of a relation; NaN where it is missing.
struct PairValues {
  std::string name;
  std::vector<double> numbers;
  std::string fault;  ///< why there are no numbers; empty if there are
};

/// Equal but for the rounding of the program that wrote them, or both missing.
inline bool same_value(double a, double b) {
  return (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= 1e-12 * std::abs(a);
}

/// What a file says about pairs of actors, whether it is a list or a matrix.
struct Relation {
  std::string source;
  std::vector<LabelPair> pairs;
  std::vector<PairValues> columns;
  std::vector<Label> levels;               ///< each pair's network; empty if the pairs hold for all
  std::array<std::vector<Label>, 2> axes;  ///< the rows and columns of a matrix, whose zeros are not among the pairs

  [[nodiscard]] bool is_matrix() const { return !axes[0].empty(); }
  /// "edges.csv, line 7"
  [[nodiscard]] std::string where(std::size_t pair) const;
};

/// The first of the labels that has neither a row nor a column in a matrix, or `Labels::absent`.
Label first_uncovered(const Relation& matrix, std::size_t labels);

/// For each key below `count`, the places in `keys` that hold it.
std::vector<std::vector<std::uint32_t>> group_by(const std::vector<Label>& keys, std::size_t count);

}  // namespace ergmpi::input
