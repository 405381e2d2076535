#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace ergmpi {

class Model;

/// Every combination of the axes' values. Points are numbered with the last axis varying fastest.
struct CoefficientGrid {
  struct Axis {
    std::size_t coefficient;
    std::vector<double> values;  ///< finite
  };

  std::vector<double> base;  ///< all the coefficients; those with an axis are replaced
  std::vector<Axis> axes;

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<double> coefficients(std::size_t point) const;
};

/// Points that differ only in the coefficient of edges. They share the distribution of networks at each number of ties,
/// so one computation serves them all.
struct GridRow {
  std::vector<double> coefficients;  ///< of the sparsest point
  std::vector<double> tilts;         ///< what each point adds to its coefficient of edges
  std::size_t first_point = 0;
  std::size_t stride = 0;

  [[nodiscard]] std::size_t point(std::size_t place) const { return first_point + (place * stride); }
  void serialize(auto& archive) { archive(coefficients, tilts, first_point, stride); }
};

/// A grid cut into rows, with those that have the same decays together.
class GridRows {
 public:
  /// Unless `along_edges`, each point is a row.
  GridRows(const CoefficientGrid& grid, const Model& model, bool along_edges);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] GridRow operator[](std::size_t index) const;
  /// One past the last row with this row's decays.
  [[nodiscard]] std::size_t end_of_decays(std::size_t index) const { return (index / per_decays_ + 1) * per_decays_; }

 private:
  static constexpr std::size_t longest_row = 1024;

  const CoefficientGrid& grid_;
  std::vector<std::size_t> strides_;  ///< by axis
  std::vector<std::size_t> across_;   ///< the axes but that of edges, fastest first
  std::optional<std::size_t> along_;
  std::size_t stretches_ = 1;  ///< into which the axis of edges is cut
  std::size_t per_decays_ = 1;
  std::size_t size_ = 1;
};

/// One of several jobs that share a sweep or a study.
struct Shard {
  static constexpr std::size_t most = 1'000'000;

  std::size_t index = 0;
  std::size_t count = 1;

  /// Its part of that many pieces of work.
  [[nodiscard]] std::size_t begin(std::size_t pieces) const { return cut(pieces, index); }
  [[nodiscard]] std::size_t end(std::size_t pieces) const { return cut(pieces, index + 1); }

 private:
  [[nodiscard]] std::size_t cut(std::size_t pieces, std::size_t place) const {
    return static_cast<std::size_t>(static_cast<__uint128_t>(pieces) * place / count);
  }
};

}  // namespace ergmpi
