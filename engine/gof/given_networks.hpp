#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/gof/gof.hpp"
#include "engine/gof/tables.hpp"

// Goodness of fit for models that draw their own networks.

namespace ergmpi {

/// A table from a row of measures for each network. Without `names` its bins are numbered.
GofTable tabulate(const TableRule& rule, std::span<const std::string> names,
                  const std::vector<std::vector<double>>& observed, const std::vector<std::vector<double>>& simulated);

/// Binary networks as a `NetworkSink` takes them.
std::vector<TieList> tie_lists(std::span<const std::vector<Dyad>> networks);

/// The tables of `goodness_of_fit`. `observed` is the one network or, if some dyads are unobserved, its imputations.
std::vector<GofTable> compare_networks(const Model& model, const std::string& tables,
                                       std::span<const std::vector<Dyad>> observed,
                                       std::span<const std::vector<Dyad>> simulated, Team& team);

}  // namespace ergmpi
