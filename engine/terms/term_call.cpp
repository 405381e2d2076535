#include "engine/terms/term_call.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/levels.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {

Factor TermCall::factor(std::string_view name, Mode mode) const {
  return keep_levels(read_factor(expression(name), network, mode), levels());
}

Factor TermCall::factor_with_baseline(std::string_view name, Mode mode) {
  const Factor all = read_factor(expression(name), network, mode);
  const std::vector<std::size_t> chosen = choose_levels(levels(), all.levels, all.sizes());
  require_statistics(chosen.size());
  if (chosen.empty()) {
    throw InputError(
        fmt::format("No level of '{}' is left beside the baseline; it has only {}.", all.name, list_names(all.levels)));
  }
  std::vector<std::string> baseline = all.levels;
  for (const std::size_t place : chosen) baseline[place].clear();
  std::erase(baseline, "");
  if (!baseline.empty()) notes.push_back(fmt::format("The baseline of {} is {}.", all.name, list_names(baseline)));
  return all.keeping(chosen);
}

Factor TermCall::groups(std::string_view name) const {
  Factor chosen = factor(name);
  std::replace(chosen.codes.begin(), chosen.codes.end(), Factor::none,
               static_cast<std::uint32_t>(chosen.levels.size()));
  chosen.levels.emplace_back("other");
  return chosen;
}

std::vector<std::uint32_t> TermCall::counts(std::string_view name, std::uint32_t least, std::string_view advice) {
  require_statistics(numbers(name).size());
  std::vector<std::uint32_t> whole;
  bool warned = false;
  for (const double given_count : numbers(name)) {
    if (given_count < least) {
      throw InputError(fmt::format("'{}' must be at least {}, not {}.", name, least, format_number(given_count)));
    }
    whole.push_back(static_cast<std::uint32_t>(std::min(given_count, 2.0 * max_actors)));
    if (given_count == std::trunc(given_count) || warned) continue;
    warnings.push_back(
        fmt::format("'{}' is a count, so {} is read as {}.{}", name, format_number(given_count), whole.back(), advice));
    warned = true;
  }
  return whole;
}

std::vector<std::string> TermCall::numbered(const std::string& before, std::string_view name,
                                            const std::string& after) const {
  require_statistics(numbers(name).size());
  std::vector<std::string> names;
  for (const double each : numbers(name)) names.push_back(fmt::format("{}{}{}", before, format_number(each), after));
  return names;
}

void require_statistics(std::size_t count) {
  if (count <= max_statistics) return;
  throw InputError(fmt::format("That makes {} statistics, and a model may have {}.", count, max_statistics));
}

std::vector<std::string> prefixed(const std::string& prefix, const std::vector<std::string>& names) {
  require_statistics(names.size());
  std::vector<std::string> longer;
  longer.reserve(names.size());
  for (const std::string& name : names) longer.push_back(prefix + name);
  return longer;
}

std::vector<double> key_of(const Factor& factor) { return {factor.codes.begin(), factor.codes.end()}; }

}  // namespace ergmpi
