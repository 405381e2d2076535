#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace ergmpi {

/// A local maximum, known by its height, and how many starts ended there.
struct Optimum {
  double loglik = 0;
  std::uint64_t starts = 0;
};

/// The distinct optima, the highest first. A start belongs to the highest that is within `tolerance` of it.
std::vector<Optimum> count_optima(std::span<const double> logliks, double tolerance = 1e-3);

/// What is kept of many starts of any search whose results have a `loglik`: each one's height, and the best in full.
/// Of equal results the first is kept, so it does not matter who computed them.
template <class Result>
struct BestOfStarts {
  Result best;
  std::vector<double> logliks;

  void add(Result result) {
    logliks.push_back(result.loglik);
    if (logliks.size() == 1 || result.loglik > best.loglik) best = std::move(result);
  }
};

}  // namespace ergmpi
