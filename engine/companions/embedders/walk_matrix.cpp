#include "engine/companions/embedders/walk_matrix.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/companions/embedders/float_rows.hpp"
#include "engine/support/wide.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t tile_columns = 64;

/// Gives each row the mean of its partners' rows.
template <std::size_t Size>
struct AveragingKernel {
  using Floats = typename Register<float, Size>::Type;
  static constexpr std::size_t parts = tile_columns * sizeof(float) / Size;

  [[gnu::always_inline]] static void run(const WalkMatrix* matrix, const FloatRows* from, FloatRows* to) {
    const auto* source = reinterpret_cast<const Floats*>(from->row(0));
    auto* target = reinterpret_cast<Floats*>(to->row(0));
    for (std::size_t row = 0; row < matrix->actors.size(); ++row, target += parts) {
      Floats sums[parts]{};  // NOLINT(*-avoid-c-arrays): a template argument would lose the vector's attributes
      const std::size_t first = matrix->first_partner[row];
      const std::size_t last = matrix->first_partner[row + 1];
      for (std::size_t at = first; at < last; ++at) {
#pragma GCC unroll 16
        for (std::size_t part = 0; part < parts; ++part) sums[part] += source[(matrix->partners[at] * parts) + part];
      }
      const float share = 1 / static_cast<float>(last - first);
#pragma GCC unroll 16
      for (std::size_t part = 0; part < parts; ++part) target[part] = sums[part] * share;
    }
  }
};

/// Adds the logarithms of a tile's cells, times the rows of `factor`, to the rows of `sums` from `first` on. Most cells
/// are under 1 and add nothing.
template <std::size_t Size>
struct LogProductKernel {
  using Floats = typename Register<float, Size>::Type;

  [[gnu::always_inline]] static void run(const FloatRows* tile, std::size_t rows, const FloatRows* factor,
                                         FloatRows* sums, std::size_t first) {
    const std::size_t parts = factor->row_bytes() / Size;
    for (std::size_t row = 0; row < rows; ++row) {
      const auto* cells = reinterpret_cast<const float*>(tile->row(row));
      const auto* source = reinterpret_cast<const Floats*>(factor->row(row));
      std::array<std::size_t, tile_columns> columns;
      std::size_t count = 0;
#pragma GCC unroll 8
      for (std::size_t column = 0; column < tile_columns; ++column) {
        columns[count] = column;
        count += cells[column] > 1 ? 1 : 0;
      }
      for (const std::size_t column : std::span(columns).first(count)) {
        const float logarithm = std::log(cells[column]);
        auto* target = reinterpret_cast<Floats*>(sums->row(first + column));
        for (std::size_t part = 0; part < parts; ++part) target[part] += logarithm * source[part];
      }
    }
  }
};

}  // namespace

WalkMatrix::WalkMatrix(const Graph& graph, std::size_t steps) : window(steps) {
  for (Actor actor = 0; actor < graph.shape().actors; ++actor) {
    if (graph.degree(actor) > 0) actors.push_back(actor);
  }
  std::ranges::stable_sort(actors, std::greater{}, [&](Actor actor) { return graph.degree(actor); });
  std::vector<std::uint32_t> row_of(graph.shape().actors);
  for (std::uint32_t row = 0; row < actors.size(); ++row) row_of[actors[row]] = row;
  for (const Actor actor : actors) {
    for (const Actor partner : graph.neighbours(actor)) partners.push_back(row_of[partner]);
    first_partner.push_back(partners.size());
  }
}

Matrix WalkMatrix::times(const Matrix& columns) const {
  const std::size_t rows = actors.size();
  const FloatRows factor(columns);
  FloatRows sums(rows, columns.cols());
  FloatRows spare(rows, tile_columns);
  const float scale = static_cast<float>(partners.size()) / static_cast<float>(window);
  for (std::size_t first = 0; first < rows; first += tile_columns) {
    FloatRows tile(rows, tile_columns);
    for (std::size_t step = 0; step < window; ++step) {  // Horner's rule
      for (std::size_t row = first; row < std::min(rows, first + tile_columns); ++row) {
        tile.at(row, row - first) += scale / static_cast<float>(first_partner[row + 1] - first_partner[row]);
      }
      run_widest<AveragingKernel>(this, &tile, &spare);
      std::swap(tile, spare);
    }
    run_widest<LogProductKernel>(&tile, rows, &factor, &sums, first);
  }
  return sums.matrix();
}

}  // namespace ergmpi
