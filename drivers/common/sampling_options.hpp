#pragma once

#include "drivers/frame/options.hpp"
#include "engine/gof/gof.hpp"

namespace ergmpi {

class Session;

inline constexpr Option interval_option{"interval", Takes::count, "N", "proposals between draws; adapts unless given"};
inline constexpr Option burnin_option{"burnin", Takes::whole, "N",
                                      "proposals before the first draw; adapts unless given"};
inline constexpr Option coef_option{"coef", Takes::numbers, "A,B,...", "the coefficients; by default those of --from"};
inline constexpr Option offset_coef_option{"offset-coef", Takes::numbers, "A,B,...",
                                           "the coefficients of the offset() terms; -Inf forbids a tie"};
inline constexpr Option tables_option{"tables", Takes::text, "A,B,...",
                                      "goodness-of-fit tables; by default the degrees, espartners, distance and model"};
inline constexpr std::string_view default_gof_draws = "200";

/// The seed, the chains, --interval and --burnin.
ChainOptions read_chain_options(const Options& options, Session& session);

/// What to simulate: --draws, and the coefficients from --coef and --offset-coef or, with its taper, from --from.
SimulationOptions read_simulation_options(const Options& options, const Model& model, Session& session);

}  // namespace ergmpi
