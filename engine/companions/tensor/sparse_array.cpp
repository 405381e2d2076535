#include "engine/companions/tensor/sparse_array.hpp"

#include <algorithm>
#include <cmath>

namespace ergmpi {
namespace {

void sort_cells(std::vector<ArrayCell>& cells) { std::ranges::sort(cells, {}, &ArrayCell::at); }

double cells_in(const SparseArray& array) {
  return static_cast<double>(array.extent[0]) * array.extent[1] * array.extent[2];
}

/// Calls `visit` for each cell with that chance, in time that grows with those visited. Of a symmetric array it visits
/// the upper half alone.
void sample_cells(const SparseArray& array, double chance, Random& random, auto visit) {
  const std::uint64_t layers = array.extent[2];
  const std::uint64_t row = array.extent[1] * layers;
  const auto skip = [&] {
    const double cells = chance < 1 ? std::log(1 - random.uniform()) / std::log1p(-chance) : 0;
    return static_cast<std::uint64_t>(std::min(cells, static_cast<double>(row)));
  };
  for (std::uint32_t sender = 0; sender < array.extent[0]; ++sender) {
    for (std::uint64_t place = skip(); place < row; place += 1 + skip()) {
      const ArrayCell cell{
          {sender, static_cast<std::uint32_t>(place / layers), static_cast<std::uint32_t>(place % layers)}};
      if (!array.symmetric || cell.at[0] < cell.at[1]) visit(cell);
    }
  }
}

}  // namespace

SparseArray array_of_layers(const LayerStack& stack, bool scaled) {
  const Shape& shape = stack.shape;
  SparseArray array;
  array.extent = {shape.bipartite() ? shape.first_mode : shape.actors, shape.actors - shape.first_mode,
                  static_cast<std::uint32_t>(stack.layers.size())};
  array.symmetric = !shape.directed && !shape.bipartite();
  for (std::uint32_t index = 0; index < array.extent[2]; ++index) {
    const LayerStack::Relation& layer = stack.layers[index];
    const auto add = [&](std::vector<ArrayCell>& cells, Dyad dyad, double value) {
      cells.push_back({{dyad.tail, dyad.head - shape.first_mode, index}, value});
      if (array.symmetric) cells.push_back({{dyad.head, dyad.tail, index}, value});
    };
    const auto dyads = static_cast<double>(shape.dyad_count() - layer.missing.size());
    double sum = 0;
    double squares = 0;
    for (const double value : layer.values) {
      sum += std::log1p(value);
      squares += std::log1p(value) * std::log1p(value);
    }
    const double spread = squares - (sum * sum / dyads);
    const double scale =
        array.scales.emplace_back(scaled && spread > 1e-9 * squares ? std::sqrt(spread / (dyads - 1)) : 1);
    for (std::size_t at = 0; at < layer.ties.size(); ++at)
      add(array.filled, layer.ties[at], std::log1p(layer.values[at]) / scale);
    for (const Dyad dyad : layer.missing) add(array.gaps, dyad, 0);
    for (Actor actor = 0; actor < shape.actors && !shape.bipartite(); ++actor)
      array.gaps.push_back({{actor, actor, index}});
  }
  sort_cells(array.filled);
  sort_cells(array.gaps);
  return array;
}

ArrayFold::ArrayFold(const SparseArray& whole, std::size_t fold, std::size_t folds, Seed seed) : training(whole) {
  const auto in_fold = [&](const ArrayCell& cell) {
    const auto [sender, receiver, layer] = cell.at;
    const bool mirrored = whole.symmetric && receiver < sender;
    return seed.then(mirrored ? receiver : sender).then(mirrored ? sender : receiver).then(layer).key % folds == fold;
  };
  std::ranges::copy_if(whole.filled, std::back_inserter(held), in_fold);
  std::erase_if(training.filled, in_fold);

  const double chance = std::min(1.0, (2e5 + (2 * static_cast<double>(whole.filled.size()))) / cells_in(whole));
  weight_of_zero = 1 / chance;
  Random random(seed.then("zeros"));
  sample_cells(whole, chance, random, [&](const ArrayCell& cell) {
    const auto is_in = [&](const std::vector<ArrayCell>& cells) {
      return std::ranges::binary_search(cells, cell.at, {}, &ArrayCell::at);
    };
    if (!in_fold(cell) || is_in(whole.filled) || is_in(whole.gaps)) return;
    held.push_back(cell);
    if (whole.symmetric) held.push_back({{cell.at[1], cell.at[0], cell.at[2]}});
  });
  for (const ArrayCell& cell : held) training.gaps.push_back({cell.at});
  sort_cells(training.gaps);
}

}  // namespace ergmpi
