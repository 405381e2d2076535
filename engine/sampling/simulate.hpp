#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/network/tie_list.hpp"
#include "engine/sampling/draws.hpp"
#include "engine/support/observer.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {

class Model;
class Team;
template <class Context>
class Shared;

/// What every sampling algorithm is told. The interval and the burn-in count proposals, and adapt unless given.
struct ChainOptions {
  Seed seed;
  std::size_t chains = 4;
  std::optional<std::uint64_t> interval;
  std::optional<std::uint64_t> burnin;

  void serialize(auto& archive) { archive(seed, chains, interval, burnin); }
};

/// The log-density loses Σ strength (statistic - centre)², as in Fellows and Handcock (2017). Empty for a plain ERGM.
struct Taper {
  std::vector<double> centre;
  std::vector<double> strength;

  [[nodiscard]] bool active() const { return !strength.empty(); }
  void serialize(auto& archive) { archive(centre, strength); }
};

struct SimulationOptions {
  ChainOptions sampling;
  std::vector<double> coefficients;  ///< one for each of the model's; may be infinite
  Taper taper;
  std::size_t draws = 1000;  ///< in all; rounded up to a multiple of the chains
  double spacing = 0.6;      ///< an adapted interval, in autocorrelation times
  bool impute = false;       ///< change only the unobserved dyads
  bool give_up_on_runaway = false;
};

struct Simulation {
  Draws draws;
  std::vector<DrawSummary> summaries;
  std::uint64_t proposals = 0;  ///< over all chains, burn-in included
  std::uint64_t interval = 0;
  std::uint64_t burnin = 0;  ///< of each chain
  bool ran_away = false;     ///< only if asked to give up; the draws are then incomplete

  void serialize(auto& archive) { archive(draws, summaries, proposals, interval, burnin, ran_away); }
};

/// Receives the simulated networks a batch at a time, with sorted ties. Network k of the whole run is draw k / chains
/// of chain k % chains. It may use the team.
using NetworkSink = std::function<void(std::span<const TieList> networks)>;

/// Throws an InputError unless the model can be simulated at these.
void check_coefficients(const Model& model, std::span<const double> coefficients);

/// Draws from the model, with chains that start at the observed network.
Simulation simulate(const Shared<Model>& model, const SimulationOptions& options, Team& team, Observer& observer,
                    const NetworkSink& sink = {});

}  // namespace ergmpi
