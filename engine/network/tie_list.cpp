#include "engine/network/tie_list.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace ergmpi {

double TieList::total() const {
  return values.empty() ? static_cast<double>(dyads.size()) : std::accumulate(values.begin(), values.end(), 0.0);
}

void TieList::sort() {
  if (values.empty()) {
    std::sort(dyads.begin(), dyads.end());
    return;
  }
  std::vector<std::pair<Dyad, double>> ties(dyads.size());
  for (std::size_t k = 0; k < ties.size(); ++k) ties[k] = {dyads[k], values[k]};
  std::sort(ties.begin(), ties.end());
  for (std::size_t k = 0; k < ties.size(); ++k) std::tie(dyads[k], values[k]) = ties[k];
}

}  // namespace ergmpi
