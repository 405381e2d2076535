#include "engine/terms/covariate_argument.hpp"

#include <algorithm>

#include "engine/support/error.hpp"

namespace ergmpi {

std::string covariate_label(const TermCall& call) {
  if (call.has("attrname")) return call.text("attrname");
  const Expression& covariate = call.expression("x");
  return covariate.kind == Expression::Kind::text ? covariate.name : deparse(covariate);
}

/// In statnet `attrname` picks a tie attribute of the network `x`, so a covariate of that name is what is meant.
DyadValues covariate_values(const TermCall& call) {
  const auto& known = call.network.covariates;
  const bool by_attrname = call.has("attrname") && call.expression("x").operands.empty() &&
                           std::any_of(known.begin(), known.end(), [&](const Covariate& covariate) {
                             return covariate.name == call.text("attrname");
                           });
  return read_covariate(call.expression(by_attrname ? "attrname" : "x"), call.network);
}

DyadValues symmetric_covariate(const TermCall& call) {
  DyadValues values = covariate_values(call);
  for (const Dyad dyad : values.dyads()) {
    if (!call.shape.directed || values(dyad) == values(dyad.reversed())) continue;
    throw InputError("The covariate must be symmetric, but differs by direction for " + call.network.labels[dyad.tail] +
                     " and " + call.network.labels[dyad.head] + ". Add its transpose, as in x + t(x).");
  }
  return values;
}

}  // namespace ergmpi
