#pragma once

#include <cstdint>
#include <span>

#include "engine/roles/local_mixture.hpp"

namespace ergmpi {

/// A local maximum of a mixture's objective.
struct Summit {
  Mixture mixture;
  double loglik = 0;
  bool converged = false;
  std::uint32_t passes = 0;  ///< over all the dyads

  void serialize(auto& archive) { archive(mixture, loglik, converged, passes); }
};

/// How little rise may be left: enough to tell optima apart, or all that rounding allows.
enum class Finish : std::uint8_t { rough, fine };

/// EM, run on a `LocalMixture` within a trust region. The exact objective then accepts the step or shortens it, so it
/// never falls. The local mixture is right to second order, so a start takes a few passes where plain EM takes dozens
/// or hundreds. `local` must be centred at the start, and is left centred at the summit.
Summit climb_by_em(LocalMixture& local, Finish finish);

/// Where one M step leads from a partition of the egos. `local` is centred where all roles are alike.
Mixture fit_partition(const LocalMixture& local, std::span<const std::uint32_t> role_of);

}  // namespace ergmpi
