#pragma once

#include "drivers/frame/options.hpp"
#include "engine/companions/glm/family.hpp"
#include "io/input/read_network.hpp"

// What regress, ame and influence share.

namespace ergmpi {

inline constexpr Option covariates_option{"model", Takes::text, "FORMULA",
                                          "dyad-independent terms, with edges as the intercept"};
inline constexpr Option values_option{"response", Takes::text, "COLUMN",
                                      "the dyads' values, if they are more than tie or none; unlisted dyads are 0"};
inline constexpr Option family_option{"family", Takes::choice, "binomial|poisson|gaussian",
                                      "the law of a dyad's value; needed with --response"};
inline constexpr Option periods_option{"time", Takes::text, "COLUMN", "the column that tells the periods apart"};

Family read_dyad_family(const Options& options);

/// A network for each period, with the values of any --response.
std::vector<NamedNetwork> read_periods(const Options& options, NetworkSource source, Observer& observer);

/// Whether --gof, --tables or --gof-draws asks for goodness of fit. Throws an InputError unless the ties are binary.
bool wants_tie_tables(const Options& options, Family family);

}  // namespace ergmpi
