#pragma once

#include <string>
#include <vector>

#include "engine/sampling/simulate.hpp"

namespace ergmpi {

struct GofOptions {
  SimulationOptions simulation;  ///< its `spacing` is set here, to thin well
  /// `degree,distance`, statnet's `~degree + espartners - model`, or any terms; empty for the default tables.
  std::string tables;
};

/// A distribution or a set of statistics, observed and simulated. Bins past the last that any network fills are cut.
struct GofTable {
  std::string name;
  std::string note;  ///< such as that distances are from sampled sources; usually empty
  std::vector<std::string> bins;
  std::vector<double> observed;   ///< with unobserved dyads, the mean over imputed networks
  std::vector<double> simulated;  ///< laid out as (draw, bin)
  std::vector<double> min;
  std::vector<double> mean;
  std::vector<double> max;
  std::vector<double> p;  ///< twice the smaller tail share, at most 1

  void serialize(auto& archive) { archive(name, note, bins, observed, simulated, min, mean, max, p); }
};

struct Gof {
  Simulation simulation;
  std::vector<GofTable> tables;

  void serialize(auto& archive) { archive(simulation, tables); }
};

/// Throws the InputError that `goodness_of_fit` would, so that a long fit is not started in vain.
void check_gof_tables(const Model& model, const std::string& tables);

/// Compares the observed network with simulated ones, which `sink` also receives.
Gof goodness_of_fit(const Shared<Model>& model, const GofOptions& options, Team& team, Observer& observer,
                    const NetworkSink& sink = {});

}  // namespace ergmpi
