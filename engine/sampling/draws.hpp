#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ergmpi {

/// The statistics drawn by equally long chains.
struct Draws {
  std::size_t statistics = 0;
  std::vector<std::vector<double>> chains;  ///< each laid out as (draw, statistic)

  [[nodiscard]] std::size_t length() const {
    return chains.empty() || statistics == 0 ? 0 : chains[0].size() / statistics;
  }
  [[nodiscard]] std::size_t total() const { return chains.size() * length(); }
  [[nodiscard]] std::span<const double> at(std::size_t chain, std::size_t draw) const {
    return std::span(chains[chain]).subspan(draw * statistics, statistics);
  }
  /// One statistic, chain after chain.
  [[nodiscard]] std::vector<double> series(std::size_t statistic) const;
  /// Continues each chain with its namesake in `more`.
  void append(const Draws& more);
  /// Keeps one draw in `factor`, the last among them.
  void thin(std::size_t factor);

  void serialize(auto& archive) { archive(statistics, chains); }
};

/// What the draws say of one statistic. `ess` and `rhat` are NaN for a statistic that never changed.
struct DrawSummary {
  double mean = 0;
  double sd = 0;
  double ess = 0;
  double rhat = 0;

  void serialize(auto& archive) { archive(mean, sd, ess, rhat); }
};

}  // namespace ergmpi
