#pragma once

#include <optional>

#include "drivers/frame/options.hpp"
#include "engine/degeneracy/coefficient_grid.hpp"

namespace ergmpi {

class Session;
struct RowEffort;

/// What sweep and study share.
OptionGroup grid_options();

/// The axes of --grid, with the other coefficients from --coef, --offset-coef or --from. With a fit and no --grid,
/// `around_fit` asks for axes that span three standard errors on each side of it.
CoefficientGrid read_grid(const Options& options, const Model& model, Session& session, bool around_fit);
/// The seed and --max-proposals.
RowEffort read_effort(const Options& options, const Model& model, double precision, Session& session);
/// Shards that draw random numbers need a --seed.
std::optional<Shard> read_shard_option(const Options& options, bool draws);

}  // namespace ergmpi
