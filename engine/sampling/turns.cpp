#include "engine/sampling/turns.hpp"

#include <cmath>
#include <numeric>

namespace ergmpi {

Turns::Turns(std::span<const double> shares, const MoveTally& history, double ties) : turn_(shares.size() - 1) {
  std::vector<double> earned;
  for (std::size_t index = 0; index < shares.size(); ++index) {
    const MoveTally::Count count = index < history.moves.size() ? history.moves[index] : MoveTally::Count{};
    const double rate = (static_cast<double>(count.accepted) + 10) / (static_cast<double>(count.proposed) + 50);
    earned.push_back(shares[index] * std::sqrt(rate + 0.001));
  }
  const double round = std::clamp(ties, 32.0, 512.0);
  const double total = std::accumulate(earned.begin(), earned.end(), 0.0);
  for (const double share : earned) lengths_.push_back(static_cast<std::uint32_t>(std::ceil(round * share / total)));
}

}  // namespace ergmpi
