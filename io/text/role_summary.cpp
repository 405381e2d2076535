#include "io/text/role_summary.hpp"

#include <numeric>

namespace ergmpi {

std::vector<RoleSummary> summarise_roles(const EgoTable& egos, const RoleSolution& solution) {
  std::vector<RoleSummary> summaries(solution.mixture.roles());
  for (std::size_t ego = 0; ego < egos.size(); ++ego) {
    const std::size_t role = solution.role_of[ego];
    const auto size = static_cast<double>(solution.sizes[role]);
    RoleSummary& summary = summaries[role];
    summary.actors += egos.actors[ego] / egos.networks[ego] / size;
    summary.density += egos.ties[ego] / egos.dyads[ego] / size;
    summary.membership += solution.membership[(ego * summaries.size()) + role] / size;
    if (solution.bootstrap.resamples > 0) summary.stability += solution.bootstrap.stability[ego] / size;
  }
  return summaries;
}

double mean_stability(const RoleSolution& solution) {
  const std::vector<double>& stability = solution.bootstrap.stability;
  return std::accumulate(stability.begin(), stability.end(), 0.0) / static_cast<double>(stability.size());
}

}  // namespace ergmpi
