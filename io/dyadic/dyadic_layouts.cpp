#include "io/dyadic/dyadic_views.hpp"
#include "io/export/layouts.hpp"

namespace ergmpi {

std::vector<TableLayout> dyadic_layouts() {
  const Dimension term{"term", "names"};
  const Dimension with{"with", "names"};
  const Dimension actor{"actor", "/network/labels"};
  const Dimension check{"check", "bins"};
  return {{"regress", "regress", {term}, {"estimate", "std_error", "naive_std_error", "offset"}},
          {"regress-vcov", "regress", {term, with}, {{"covariance", "vcov"}, {"naive_covariance", "naive_vcov"}}},
          {"influence", "influence", {term}, {"estimate", "std_error", "robust_std_error", "offset"}},
          {"influence-vcov", "influence", {term, with}, {{"covariance", "vcov"}, {"robust_covariance", "robust_vcov"}}},
          {"influence-matrices",
           "influence",
           {{"follower", "labels"}, {"source", "labels"}},
           {"among_senders", "among_receivers"}},
          {"influence-starts", "influence", {{"start"}}, {{"loglik_less_best", "start_logliks"}}},
          {"posterior",
           "ame/chains",
           {term},
           {"mean", "sd", {"lower", "/ame/lower"}, {"upper", "/ame/upper"}, "ess", "rhat"}},
          {"posterior-draws", "ame/chains", {{"chain"}, {"draw"}, term}, {{"value", "statistics"}}},
          {"actor-effects", "ame", {actor, {"side", "sides"}}, {{"effect", "effects"}}},
          {"actor-factors", "ame", {actor, {"dimension"}}, {"u", "v"}},
          {"factor-scales", "ame", {{"dimension"}}, {{"scale", "scales"}}},
          {"fitted", "ame", {{"from", "/network/labels"}, {"to", "/network/labels"}}, {"fitted", "multiplicative"}},
          {"predictive-checks", "ame/gof/{table}", {check}, {"observed", "min", "mean", "max", "p"}},
          {"predictive-draws", "ame/gof/{table}", {{"network"}, check}, {{"value", "simulated"}}}};
}

}  // namespace ergmpi
