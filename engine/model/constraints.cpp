#include "engine/model/constraints.hpp"

#include "engine/support/error.hpp"

namespace ergmpi {

Constraints build_constraints(std::string_view formula, const Network& /*network*/) {
  if (formula.find_first_not_of(" ~.") != std::string_view::npos) throw InputError("Constraints are not supported.");
  return {};
}

}  // namespace ergmpi
