#include "engine/roles/em.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ergmpi {
namespace {

constexpr double first_radius = 1;  // in log-odds, over which a logistic curve is near enough to a parabola
constexpr std::uint32_t most_passes = 500;
constexpr std::uint32_t most_fine_passes = 100;  // two roles that are alike can creep for ever
constexpr int most_local_steps = 200;

struct Proposal {
  Mixture mixture;
  double rise = 0;   ///< as the local mixture has it
  double reach = 0;  ///< how far the furthest role moves
};

/// Stops when a step adds little to the rise so far, since the local mixture is no more exact than that.
Proposal propose(const LocalMixture& local, double radius, double tolerance) {
  Proposal proposal{local.centre()};
  Matrix membership;
  local.expect(proposal.mixture, membership);
  for (int steps = 0; steps < most_local_steps; ++steps) {
    proposal.reach = local.maximise(membership, radius, proposal.mixture);
    const double before = std::exchange(proposal.rise, local.expect(proposal.mixture, membership));
    if (proposal.rise - before < 1e-3 * std::max(proposal.rise, tolerance)) break;
  }
  return proposal;
}

}  // namespace

Summit climb_by_em(LocalMixture& local, Finish finish) {
  LocalMixture trial = local;
  double radius = first_radius;
  for (std::uint32_t passes = 1;; ++passes) {
    const bool fine = finish == Finish::fine && passes < most_fine_passes;
    const double tolerance = (fine ? 1e-10 : 1e-6) + (1e-13 * std::abs(local.loglik()));
    Proposal proposal = propose(local, radius, tolerance);
    const bool converged = proposal.rise < tolerance;
    if (converged || passes == most_passes) return {local.centre(), local.loglik(), converged, passes};

    trial.centre_at(std::move(proposal.mixture));
    const double rise = trial.rise_over(local);
    if (rise > 0) std::swap(local, trial);
    if (rise > 0.75 * proposal.rise) {
      radius = std::max(radius, 2 * proposal.reach);
    } else if (rise < 0.25 * proposal.rise) {
      radius = std::max(proposal.reach / 4, 1e-12);
    }
  }
}

Mixture fit_partition(const LocalMixture& local, std::span<const std::uint32_t> role_of) {
  Mixture mixture = local.centre();
  Matrix membership = Matrix::Zero(std::ssize(role_of), static_cast<Eigen::Index>(mixture.roles()));
  for (Eigen::Index ego = 0; ego < membership.rows(); ++ego) membership(ego, role_of[ego]) = 1;
  local.maximise(membership, first_radius, mixture);
  return mixture;
}

}  // namespace ergmpi
