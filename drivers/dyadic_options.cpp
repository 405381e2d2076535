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
  if (name != "binomial" && !options.has("response") && !options.has("matrix")) {
    throw InputError(fmt::format("--family {} needs --response COLUMN, which holds the dyads' values.", name));
  }
  return static_cast<Family>(std::ranges::find(family_names, name) - family_names.begin());
}

std::vector<NamedNetwork> read_periods(const Options& options, NetworkSource source, Observer& observer) {
  const Family family = read_dyad_family(options);
  if (family != Family::binomial && source.response.empty()) source.response = "weight";  // of a matrix
  if (!source.response.empty())
    source.objection_to = [family](double value) { return objection_to_value(family, value); };
  std::vector<NamedNetwork> periods = read_networks(source, observer);
  if (family != Family::binomial) return periods;
  for (NamedNetwork& period : periods) period.network.response = {};
  return periods;
}

bool wants_tie_tables(const Options& options, Family family) {
  const bool wanted = options.has("gof") || options.has("tables");
  if (wanted && family != Family::binomial) throw InputError("The goodness-of-fit tables are for binary ties only.");
  return wanted || (options.has("gof-draws") && family == Family::binomial);
}

}  // namespace ergmpi
