#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/clustering/cross_tab.hpp"
#include "engine/clustering/optima.hpp"
#include "engine/roles/ego_networks.hpp"
#include "engine/roles/mixture.hpp"
#include "engine/support/observer.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

class Team;
template <class Context>
class Shared;

struct RoleOptions {
  std::size_t fewest_roles = 3;
  std::size_t most_roles = 3;
  std::size_t starts = 100;
  std::optional<Mixture> init;  ///< the first start, for its number of roles
  std::size_t resamples = 0;
  std::vector<double> offset_coefficients;
  std::vector<std::string> cross_tabs;  ///< attributes
  /// About how many workers there are, which decides whether they split the starts or the egos of each start. No result
  /// depends on it, but the order of tasks does, so it must stay the same after a resume.
  std::size_t workers = 1;
  Seed seed;
};

/// The egos that have a role, and what is known of each alone.
struct EgoTable {
  std::vector<std::string> labels;
  std::vector<std::uint32_t> networks;  ///< more than 1 only over time
  std::vector<double> actors;           ///< this and the next two are summed over an ego's networks
  std::vector<double> ties;
  std::vector<double> dyads;
  std::vector<double> own_coefficients;  ///< (ego, coefficient)
  std::vector<bool> own_separated;       ///< likewise
  std::vector<double> own_loglik;

  [[nodiscard]] std::size_t size() const { return labels.size(); }
};

/// Refits to egos that were drawn with replacement, with their roles matched to the reported ones.
struct RoleBootstrap {
  std::size_t resamples = 0;
  std::vector<double> shares;        ///< (resample, role)
  std::vector<double> coefficients;  ///< (resample, role, coefficient)
  std::vector<double> std_error;     ///< (role, coefficient), as are the 2.5% and 97.5% points
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<double> stability;  ///< for each ego, the share of refits that give it the same role
};

/// The ego network that best stands for a role.
struct TypicalEgo {
  std::int64_t ego = -1;      ///< -1 if the role is empty
  std::vector<Actor> actors;  ///< places in the whole network
  std::vector<Dyad> ties;     ///< places in `actors`
};

/// The best mixture found for one number of roles, which are in order of falling share.
struct RoleSolution {
  Mixture mixture;
  std::vector<bool> separated;  ///< (role, coefficient): finite only because it was kept so
  double loglik = 0;
  double bic = 0;
  bool converged = false;

  std::vector<double> membership;      ///< (ego, role)
  std::vector<std::uint32_t> role_of;  ///< each ego's likeliest
  std::vector<std::uint64_t> sizes;    ///< how many egos have each role

  std::vector<double> start_logliks;
  std::vector<Optimum> optima;
  RoleBootstrap bootstrap;
  std::vector<TypicalEgo> typical;
  std::vector<CrossTab> cross_tabs;
};

struct Roles {
  std::vector<std::string> names;  ///< of the coefficients that each role has
  EgoTable egos;
  std::vector<std::string> dropped;
  std::vector<std::int64_t> ego_of;  ///< for each actor of the whole network, its place in `egos`, or -1

  std::string diagnosis;  ///< why there are no solutions, and no own fits; empty if there are
  std::vector<RoleSolution> solutions;
  std::size_t chosen = 0;  ///< the solution with the least BIC
};

/// Clusters egos by a mixture of ERGMs for their networks (Salter-Townshend and Murphy 2015; over time, Campbell 2018).
/// Throws an InputError if too few egos are large enough, or the options do not suit the model.
Roles find_roles(const Shared<EgoNetworks>& networks, const RoleOptions& options, Team& team, Observer& observer);

}  // namespace ergmpi
