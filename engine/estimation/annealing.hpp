#pragma once

#include <span>
#include <vector>

#include "engine/estimation/fit.hpp"

namespace ergmpi {

/// A network whose statistics come close to the targets, by a chain under an ever tighter taper. `targets` has one
/// entry for each coefficient, NaN for those that have no target; the infinite ones of `coefficients` are obeyed.
std::vector<Dyad> anneal_to_targets(const Shared<Model>& model, std::span<const double> targets,
                                    std::span<const double> coefficients, Seed seed, Team& team);

}  // namespace ergmpi
