#include "io/input/check_source.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "io/input/directory.hpp"

namespace ergmpi::input {
namespace {

void refuse_if(bool wrong, const char* message) {
  if (wrong) throw InputError(message);
}

void check_size(std::uint64_t size, const NetworkSource& source) {
  constexpr double bytes_per_actor = 150;
  if (size < 2) throw InputError(fmt::format("--size is {}, but a network needs at least 2 actors.", size));
  check_actor_count(size, "--size");
  require_memory(bytes_per_actor * static_cast<double>(size), fmt::format("--size {}", size));
  refuse_if(source.bipartite() && source.nodes.empty(), "--size with --bipartite needs --nodes with a column 'mode'.");
}

}  // namespace

void check_source(const NetworkSource& source) {
  const std::array given{!source.edges.empty(), !source.matrix.empty(), !source.dyads.empty(), !source.graphml.empty(),
                         source.size.has_value()};
  const auto count = std::count(given.begin(), given.end(), true);
  refuse_if(count == 0,
            "No network is given. Name its ties with --edges, --matrix, --dyads or --graphml, or ask for "
            "an empty one with --size.");
  refuse_if(count > 1, "Give only one of --edges, --matrix, --dyads, --graphml and --size.");
  refuse_if(source.kind == NetworkKind::unstated,
            "Say whether the network is --directed, --undirected or --bipartite; it is never guessed.");
  refuse_if(!source.dyads.empty() && source.tie.empty(), "--dyads needs --tie COLUMN, to say which pairs are tied.");
  refuse_if(!source.by.empty() && !source.time.empty(), "Give only one of --by and --time.");
  const bool lacks_column = !source.level_column().empty() && (!source.size || source.nodes.empty());
  if ((!source.matrix.empty() || source.size) && (!source.tie.empty() || lacks_column)) {
    throw InputError(fmt::format("--tie, {} and {} name a column, so they need --edges, --dyads or --graphml.",
                                 source.time_option, source.by_option));
  }
  if (source.size) check_size(*source.size, source);
  Labels names;
  for (const CovariateSource& covariate : source.covariates) {
    if (names.has(covariate.name)) throw InputError(fmt::format("--covariate {} is given twice.", covariate.name));
    names.add(covariate.name);
  }
}

}  // namespace ergmpi::input
