// Terms that relate a wave to an earlier one, as in Leifeld, Cranmer and Desmarais (2018).

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/covariates.hpp"
#include "engine/pooling/lags.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

/// A tie counts `if_tied` or `if_untied`, as its dyad was.
Term lagged_term(const TermCall& call, std::string name, bool reversed, double if_tied, double if_untied) {
  const double waves = call.number("lag");
  if (!(waves >= 1) || waves != std::trunc(waves)) throw InputError("'lag' must be a whole number, 1 or more.");
  const Lag lag{static_cast<std::uint32_t>(std::min(waves, 1e9)), reversed};
  if (std::ranges::count(call.network.covariates, lag.covariate_name(), &Covariate::name) == 0) {
    throw InputError("Write the term in the formula itself, with a number for its lag.");
  }
  if (lag.waves > 1) name += fmt::format(".lag{}", lag.waves);
  Term term = independent_term({std::move(name)}, {},
                               [=, before = read_covariate(parse_expression(lag.covariate_name()), call.network)](
                                   Dyad dyad, auto add) { add(0, before(dyad) != 0 ? if_tied : if_untied); });
  term.reads_dyads = true;
  return term;
}

Term remembered_ties(TermCall& call) {
  const std::string type = call.choice("type", {"stability", "autoregression", "innovation", "loss"});
  const std::string name = "memory." + type;
  if (type == "stability") return lagged_term(call, name, false, 1, -1);
  if (type == "autoregression") return lagged_term(call, name, false, 1, 0);
  return type == "innovation" ? lagged_term(call, name, false, 0, 1) : lagged_term(call, name, false, -1, 0);
}

Term ties_returned_later(TermCall& call) {
  if (!call.shape.directed) throw InputError("The term is for directed networks. Try memory.");
  const bool mutuality = call.flag("mutuality");
  return lagged_term(call, mutuality ? "delrecip.mutuality" : "delrecip", true, 1, mutuality ? -1 : 0);
}

}  // namespace

Declarations memory_terms() {
  using namespace takes;
  return {{"memory",
           {},
           {text("type", R"("stability")"), number("lag", "1")},
           Suits::waves,
           Dependence::none,
           "Kept ties (autoregression), new ones (innovation), kept less new (stability), or minus kept (loss).",
           remembered_ties},
          {"delrecip",
           {},
           {flag("mutuality"), number("lag", "1")},
           Suits::waves,
           Dependence::none,
           "Ties that return a tie of the earlier wave; with mutuality, less those that return none.",
           ties_returned_later}};
}

}  // namespace ergmpi
