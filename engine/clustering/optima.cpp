#include "engine/clustering/optima.hpp"

#include <algorithm>
#include <functional>

namespace ergmpi {

std::vector<Optimum> count_optima(std::span<const double> logliks, double tolerance) {
  std::vector<double> falling(logliks.begin(), logliks.end());
  std::ranges::sort(falling, std::greater{});
  std::vector<Optimum> optima;
  for (const double loglik : falling) {
    if (optima.empty() || optima.back().loglik - loglik > tolerance) optima.push_back({loglik, 0});
    ++optima.back().starts;
  }
  return optima;
}

}  // namespace ergmpi
