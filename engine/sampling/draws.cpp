#include "engine/sampling/draws.hpp"

namespace ergmpi {

std::vector<double> Draws::series(std::size_t statistic) const {
  std::vector<double> values;
  values.reserve(total());
  for (const auto& chain : chains) {
    for (std::size_t place = statistic; place < chain.size(); place += statistics) values.push_back(chain[place]);
  }
  return values;
}

void Draws::append(const Draws& more) {
  statistics = more.statistics;
  chains.resize(more.chains.size());
  for (std::size_t chain = 0; chain < chains.size(); ++chain) {
    chains[chain].insert(chains[chain].end(), more.chains[chain].begin(), more.chains[chain].end());
  }
}

void Draws::thin(std::size_t factor) {
  const std::size_t old_length = length();
  for (auto& chain : chains) {
    std::vector<double> kept;
    for (std::size_t draw = (old_length % factor) + factor - 1; draw < old_length; draw += factor) {
      const auto values = std::span(chain).subspan(draw * statistics, statistics);
      kept.insert(kept.end(), values.begin(), values.end());
    }
    chain = std::move(kept);
  }
}

}  // namespace ergmpi
