#include "drivers/dyadic_options.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/support/error.hpp"

namespace ergmpi {

Family read_dyad_family(const Options& options) {
  if (options.has("response") && !options.has("family")) {
    throw InputError(
        "--response needs a --family for its values. To model only whether they are 0, give --tie instead.");
  }
  const std::string name = options.text("family").value_or("binomial");
  if (name != "binomial" && !options.has("response")) {
    throw InputError(fmt::format("--family {} needs --response COLUMN, which holds the dyads' values.", name));
  }
  return static_cast<Family>(std::ranges::find(family_names, name) - family_names.begin());
}

std::vector<NamedNetwork> read_periods(const Options& options, NetworkSource source, Observer& observer) {
  const std::optional<std::string> column = options.text("response");
  if (column && source.tie.empty() && source.matrix.empty()) source.tie = *column;
  std::vector<NamedNetwork> periods = read_networks(source, observer);
  if (!column) return periods;
  for (auto& [name, network] : periods) {
    const auto given = std::ranges::find(network.covariates, *column, &Covariate::name);
    if (given == network.covariates.end())
      throw InputError(fmt::format("--response: the ties have no column '{}'.", *column));
    if (!given->fault.empty()) throw InputError(given->fault);
    Covariate response{std::string(response_covariate), network.ties, {}, {}};
    for (const Dyad tie : network.ties) {
      const auto place = std::ranges::lower_bound(given->dyads, tie);
      response.values.push_back(
          place != given->dyads.end() && *place == tie ? given->values[place - given->dyads.begin()] : 0);
    }
    network.covariates.push_back(std::move(response));
  }
  return periods;
}

bool wants_tie_tables(const Options& options, Family family) {
  const bool wanted = options.has("gof") || options.has("tables");
  if (wanted && family != Family::binomial) throw InputError("The goodness-of-fit tables are for binary ties only.");
  return wanted || (options.has("gof-draws") && family == Family::binomial);
}

}  // namespace ergmpi
