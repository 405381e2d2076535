#include "io/export/layouts.hpp"

#include "io/dyadic/dyadic_views.hpp"
#include "io/structure/entries.hpp"

namespace ergmpi {
namespace {

using Layouts = std::vector<TableLayout>;
using Holds = Column::Holds;

/// The ends of the dyads by name, and then the other columns.
std::vector<Column> after_ends(const char* dyads, std::vector<Column> columns = {}) {
  columns.insert(columns.begin(), {{"from", dyads, Holds::tails, "/network/labels"},
                                   {"to", dyads, Holds::heads, "/network/labels"},
                                   {"part", dyads, Holds::tails, "/network/parts/of_actor"}});
  return columns;
}

Layouts network_layouts() {
  const Dimension row;
  return {{"ties", "network", {row}, after_ends("ties", {{"value", "values"}})},
          {"unobserved-dyads", "network", {row}, after_ends("missing")},
          {"covariates", "network/covariates/{covariate}", {row}, after_ends("dyads", {{"value", "values"}})},
          {"statistics", "statistics", {{"statistic", "names"}}, {{"value", "values"}}}};
}

Layouts sampling_layouts() {
  const Dimension term{"term", "/model/names"};
  const Dimension statistic{"statistic", "/model/names"};
  const std::vector<Dimension> draws{{"chain"}, {"draw"}, statistic};
  const Column value{"value", "statistics"};
  const Column coefficient{"coefficient", "coefficients"};
  return {{"vcov", "fit", {{"term", "names"}, {"with", "names"}}, {{"covariance", "vcov"}}},
          {"bootstrap", "fit/bootstrap", {{"replicate"}, term}, {{"estimate", "replicates"}}},
          {"bootstrap-intervals", "fit/bootstrap", {term}, {"lower", "upper"}},
          {"taper", "fit/taper", {statistic}, {"centre", "strength"}},
          {"chains", "chains", draws, {value}},
          {"chain-summary", "chains", {statistic}, {coefficient, "mean", "sd", "ess", "rhat"}},
          {"iterations", "iterations/{iteration}", {term}, {coefficient}},
          {"iteration-chains", "iterations/{iteration}", draws, {value}},
          {"bridges", "bridges/{bridge}", {term}, {coefficient}},
          {"bridge-chains", "bridges/{bridge}", draws, {value}},
          {"simulation",
           "simulation",
           {term},
           {coefficient, "observed", "monitored", {"centre", "taper/centre"}, {"strength", "taper/strength"}}},
          {"gof-chains", "simulation/chains", draws, {value}, "/chains/coefficients"},
          {"gof", "gof/{table}", {{"bin", "bins"}}, {"observed", "min", "mean", "max", "p"}},
          {"gof-draws", "gof/{table}", {{"network"}, {"bin", "bins"}}, {{"value", "simulated"}}}};
}

Layouts prediction_layouts() {
  return {{"tie-probabilities",
           "prediction",
           {Dimension()},
           after_ends("dyads", {"observed", "conditional", "std_error", "simulated", "imputed"})},
          {"marginal-effects",
           "prediction/effects",
           {{"term", "/model/names"}},
           {{"coefficient", "/prediction/coefficients"}, {"effect", "estimate"}, "std_error", "mc_error"}},
          {"stated-probabilities",
           "prediction/stated",
           {{"change", "changes"}},
           {"log_odds", "probability", "std_error", "lower", "upper"}}};
}

Layouts role_layouts() {
  const Dimension ego{"ego", "/roles/egos/labels"};
  const Dimension term{"term", "/roles/names"};
  const Dimension role{"role"};
  const std::string solution = "roles/solutions/{roles}";
  const Column assigned{"role", "role", Holds::places};
  const Column stability{"stability", "bootstrap/stability"};
  return {
      {"egos",
       "roles/egos",
       {ego},
       {{"role", "/roles/best/role", Holds::places}, "networks", "actors", "ties", "dyads", "pseudo_loglik"}},
      {"ego-coefficients", "roles/egos", {ego, term}, {{"estimate", "coefficients"}, "separated"}},
      {"dropped-egos", "roles", {Dimension()}, {{"ego", "dropped"}}},
      {"role-counts", solution, {}, {"pseudo_loglik", "bic"}},
      {"roles", solution, {role}, {{"share", "shares"}, {"size", "sizes"}}},
      {"role-coefficients",
       solution,
       {role, term},
       {{"estimate", "coefficients"},
        "separated",
        {"std_error", "bootstrap/std_error"},
        {"lower", "bootstrap/lower"},
        {"upper", "bootstrap/upper"}}},
      {"assignments", solution, {ego}, {assigned, stability}},
      {"memberships", solution, {ego, role}, {{"probability", "membership"}}},
      {"starts", solution, {{"start"}}, {{"pseudo_loglik", "start_logliks"}}},
      {"optima", solution, {{"optimum"}}, {{"pseudo_loglik", "optimum_logliks"}, {"starts", "optimum_starts"}}},
      {"cross-tabs", solution + "/cross_tabs/{attribute}", {{"level", "levels"}, role}, {{"egos", "counts"}}},
      {"typical-actors",
       solution + "/typical/{role}",
       {{"place"}},
       {{"actor", "actors", Holds::places, "/network/labels"}}},
      {"typical-ties",
       solution + "/typical/{role}",
       {Dimension()},
       {{"from_place", "ties", Holds::tails}, {"to_place", "ties", Holds::heads}}},
      {"bootstrap-shares", solution + "/bootstrap", {{"resample"}, role}, {{"share", "shares"}}},
      {"bootstrap-coefficients", solution + "/bootstrap", {{"resample"}, role, term}, {{"estimate", "coefficients"}}},
      {"actor-networks",
       "roles",
       {{"actor", "/network/labels"}},
       {{"network", "network_of", Holds::places, "network_names"}}}};
}

Layouts grid_layouts() {
  const Dimension point{"point"};
  const Dimension term{"term", "/model/names"};
  const Dimension estimator{"estimator", "/study/estimators"};
  const Dimension record{"record"};
  const Column coefficient{"coefficient", "coefficients"};
  return {{"sweep", "sweep", {point, term}, {coefficient, "mean", "sd", "mean_mc_error", "sd_mc_error"}},
          {"sweep-points",
           "sweep",
           {point},
           {"p_empty", "p_complete", "p_no_mle", "bimodal", "trusted", "p_empty_mc_error", "p_complete_mc_error"}},
          {"tie-counts", "sweep", {point, {"ties", "tie_bins"}}, {{"probability", "tie_count"}}},
          {"attainable", "sweep/attainable", {{"row"}, term}, {{"value", "statistics"}}},
          {"attainable-rows", "sweep/attainable", {{"row"}}, {"ties", {"networks", "count"}, "on_boundary"}},
          {"hull", "sweep/attainable", {Dimension()}, {{"row", "hull", Holds::places}}},
          {"study", "study", {point, estimator, term}, {"bias", "bias_mc_error", "rmse", "coverage"}},
          {"study-truth", "study", {point, term}, {coefficient}},
          {"study-points", "study", {point}, {"trusted"}},
          {"study-failures", "study", {point, estimator}, {"p_no_estimate"}},
          {"study-outcomes", "study", {point, estimator, {"outcome", "outcomes"}}, {{"share", "outcome_shares"}}},
          {"replicates", "study/replicates", {record, estimator, term}, {"estimate", "std_error"}},
          {"replicate-statistics", "study/replicates", {record, term}, {{"value", "statistics"}}},
          {"replicate-outcomes",
           "study/replicates",
           {record, estimator},
           {{"outcome", "outcome", Holds::places, "/study/outcomes"}}}};
}

}  // namespace

std::vector<TableLayout> declared_layouts() {
  Layouts all;
  for (const Layouts& part : {network_layouts(), sampling_layouts(), prediction_layouts(), role_layouts(),
                              grid_layouts(), dyadic_layouts(), structure_layouts()}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

std::vector<std::string> paths_set_aside() {
  return {"network/attributes",
          "network/parts",
          "networks",
          "periods",
          "ame/names",
          "fit/estimate",
          "fit/std_error",
          "fit/naive_std_error",
          "fit/mc_error",
          "fit/observed",
          "fit/offset",
          "simulation/chains",
          "chains/names",
          "model/is_decay",
          "model/terms",
          "model/notes",
          "model/decay",
          "model/marginal_names",
          "roles/best",
          "roles/ego_of",
          "sweep/names",
          "sweep/base",
          "sweep/grid",
          "study/names",
          "study/base",
          "study/grid",
          "study/replicates/trusted"};
}

}  // namespace ergmpi
