#include "engine/sampling/dice.hpp"

#include <algorithm>
#include <numeric>

namespace ergmpi {

AliasTable::AliasTable(std::span<const double> weights) : columns_(weights.size()) {
  const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
  std::vector<double> height(weights.size());
  std::vector<std::uint32_t> low;
  std::vector<std::uint32_t> high;
  for (std::uint32_t index = 0; index < weights.size(); ++index) {
    height[index] = weights[index] / mean;
    (height[index] < 1 ? low : high).push_back(index);
    columns_[index] = {0, index};
  }
  while (!low.empty() && !high.empty()) {
    const std::uint32_t filled = low.back();
    const std::uint32_t donor = high.back();
    low.pop_back();
    columns_[filled] = {static_cast<std::uint32_t>(std::max(height[filled], 0.0) * 0x1p32), donor};
    height[donor] -= 1 - height[filled];
    if (height[donor] < 1) {
      high.pop_back();
      low.push_back(donor);
    }
  }
}

}  // namespace ergmpi
