#include "engine/network/named_columns.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

/// `absence` makes the message from the names that there are.
template <class Column>
const Column& column_named(const std::vector<Column>& columns, const std::string& name, auto absence) {
  const auto is_like = [&](const Column& column) { return boost::iequals(column.name, name); };
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end() && std::ranges::count_if(columns, is_like) == 1) {
    found = std::ranges::find_if(columns, is_like);
  }
  if (found == columns.end()) {
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), &Column::name);
    throw InputError(absence(names) + suggest(name, names));
  }
  if (!found->fault.empty()) throw InputError(found->fault);
  return *found;
}

}  // namespace

const Attribute& attribute_named(const Network& network, const std::string& name) {
  return column_named(network.attributes, name, [&](const std::vector<std::string>& names) {
    if (names.empty()) {
      return fmt::format("The actors have no attribute '{}', nor any other; give them with --nodes.", name);
    }
    return fmt::format("The actors have no attribute '{}'; they have {}.", name, list_names(names));
  });
}

const Covariate& covariate_named(const Network& network, const std::string& name) {
  return column_named(network.covariates, name, [&](const std::vector<std::string>& names) {
    return fmt::format("There is no dyad covariate '{0}'{1}; give it with --covariate {0}=FILE.", name,
                       names.empty() ? "" : ", only " + list_names(names));
  });
}

}  // namespace ergmpi
