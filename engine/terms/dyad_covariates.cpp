// Terms of a number given for each dyad.

#include <algorithm>

#include "engine/terms/covariate_argument.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

Term sum_over_ties(const std::string& name, const TermCall& call) {
  Term term = independent_term({name + "." + covariate_label(call)}, {},
                               [values = covariate_values(call)](Dyad dyad, RowWriter add) { add(0, values(dyad)); });
  term.reads_dyads = true;
  return term;
}

Term sum_by_pair_state(TermCall& call) {
  if (!call.shape.directed) return sum_over_ties("dyadcov", call);
  Term term = dependent_term(prefixed("dyadcov." + covariate_label(call), {".mutual", ".utri", ".ltri"}),
                             [values = symmetric_covariate(call)](Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
                               const Dyad whole = scene.whole(dyad);
                               const double value = values(whole);
                               const std::size_t alone = whole.tail > whole.head ? 1 : 2;  // as in statnet
                               const bool returned = scene.graph.has(dyad.reversed());
                               add(returned ? 0 : alone, value);
                               if (returned) add(3 - alone, -value);
                             });
  term.lowest.clear();
  term.reads_dyads = true;
  term.reach = 1;
  return term;
}

Term hamming_distance(TermCall& call) {
  DyadValues reference = covariate_values(call);
  const auto listed = static_cast<double>(reference.values().size());
  const auto zeros = static_cast<double>(std::count(reference.values().begin(), reference.values().end(), 0));
  const double ties = (reference.rest() != 0 ? static_cast<double>(call.shape.dyad_count()) : listed) - zeros;
  Term term = independent_term(
      {"hamming." + covariate_label(call)}, {},
      [values = std::move(reference)](Dyad dyad, RowWriter add) { add(0, values(dyad) != 0 ? -1 : 1); });
  term.on_empty_graph = {ties};
  term.reads_dyads = true;
  return term;
}

}  // namespace

Declarations dyad_covariate_terms() {
  using namespace takes;
  const std::vector<Parameter> parameters{covariate("x"), text("attrname", "NULL")};
  return {
      {"edgecov",
       {},
       parameters,
       Suits::any,
       Dependence::none,
       "A dyad covariate, summed over ties.",
       [](TermCall& call) { return sum_over_ties("edgecov", call); }},
      {"dyadcov",
       {},
       parameters,
       Suits::any,
       Dependence::pair,
       "A symmetric covariate, summed over mutual pairs and over lone ties to an earlier (utri) and a later actor "
       "(ltri); edgecov if undirected.",
       sum_by_pair_state},
      {"hamming",
       {},
       {covariate("x")},
       Suits::any,
       Dependence::none,
       "Dyads that differ from a reference network, given as a covariate.",
       hamming_distance},
  };
}

}  // namespace ergmpi
