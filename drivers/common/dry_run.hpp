#pragma once

#include <vector>

#include "drivers/common/fit_options.hpp"
#include "drivers/frame/command.hpp"

namespace ergmpi {

inline constexpr Option dry_run_option{"dry-run", Takes::nothing, "",
                                       "check the job and estimate its memory, then stop"};

/// Roughly what a computation needs, in bytes, if simulated networks have about as many ties as expected.
struct Demand {
  double each_rank = 0;    ///< the network and the model
  double each_worker = 0;  ///< a chain at work
  double coordinator = 0;  ///< resting chains and matrices
  double disk = 0;
  double draws = 0;  ///< on the coordinator too, and unlike the rest hardly a guess

  /// In one process with one worker.
  [[nodiscard]] double total() const { return each_rank + each_worker + coordinator + draws; }
};

// Each of these throws an InputError if the draws alone cannot be held.
Demand simulation_demand(const Model& model, const SimulationOptions& options, bool keeps_networks);
Demand gof_demand(const Model& model, const SimulationOptions& options);
Demand fit_demand(const Model& model, const FitPlan& plan);

/// Prints that the job is sound, and its demand. Several demands are those of a batch, whose fits have a worker each.
Status report_dry_run(const Options& options, Session& session, const std::vector<Demand>& demands);

}  // namespace ergmpi
