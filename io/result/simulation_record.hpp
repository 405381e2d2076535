#pragma once

#include <string>
#include <vector>

#include "engine/gof/gof.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// Writes /simulation, with its chains. They are /chains too, unless a fit's sample is there already.
void write_simulation(const Group& result, const std::vector<std::string>& names, const SimulationOptions& options,
                      const Simulation& simulation);

/// Writes /gof.
void write_gof(const Group& result, const std::vector<GofTable>& tables);
/// Leaves `simulated` empty.
std::vector<GofTable> read_gof(const Group& result);

}  // namespace ergmpi
