#include "engine/gergm/gergm.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "drivers/common/fit_options.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/common/result_writer.hpp"
#include "drivers/common/sampling_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "io/result/fit_record.hpp"

namespace ergmpi {
namespace {

Network read_continuous_ties(const Options& options, TieTransform transform, Observer& observer) {
  NetworkSource source = valued_network_source(options);
  if (source.matrix.empty()) source.response = options.required("response");
  if (source.response.empty()) source.response = "weight";
  source.objection_to = [transform](double value) {
    return transform.logarithmic && value <= 0 ? "is not positive, so it has no logarithm for --transform" : "";
  };
  return read_network(source, observer);
}

Status run_gergm(const Options& options, Session& session) {
  refuse_contradictions(options);
  const std::string& law = options.required("transform");
  const TieTransform transform{law.ends_with("cauchy"), law.starts_with("log")};
  const Network network = read_continuous_ties(options, transform, session.observer());
  const Marginal marginal(network, options.required("marginal"), transform, session.observer());
  const auto spec_for = [&](TieList shares) {
    return ModelSpec{with_shares(network, std::move(shares)), options.required("model"), {}};
  };
  const Shared<Model> model = share_model(spec_for(marginal.at(marginal.start()).shares), session);
  const FitPlan plan = read_fit_plan(options, *model, read_chain_options(options, session), session.observer());

  Gergm gergm = fit_gergm(model, marginal, plan.fit, session.team(), session.observer());
  const Shared<Model> fitted = session.team().share<Model>(spec_for(std::move(gergm.shares)));
  ResultWriter result(session, *fitted);
  result.root().group("model").set("marginal", options.required("marginal"));
  result.root().group("model").set("transform", law);
  result.root().group("model").write("marginal_names", marginal.names());
  write_fit(result.root(), gergm.fit, false);
  gergm.fit.estimate.resize(model->size());
  if (const auto gof = plan.gof_after(gergm.fit)) result.add_gof(fitted, *gof);
  return result.publish_and_show(options);
}

/// The options of a group but for those named.
OptionGroup without(OptionGroup group, std::initializer_list<std::string_view> names) {
  std::erase_if(group.options, [&](const Option& option) { return std::ranges::count(names, option.name) > 0; });
  return group;
}

}  // namespace

Command gergm_command() {
  const OptionGroup model{
      "Model",
      {{"response", Takes::text, "COLUMN", "the ties' values; a dyad with no row has the value 0"},
       {"model", Takes::text, "FORMULA", "the dependence: 'mutual + ttriads(alpha=0.8) + out2stars'"},
       {"marginal", Takes::text, "FORMULA", "the regression of the values, in dyad-independent terms", "edges"},
       {"transform", Takes::choice, "cauchy|normal|logcauchy|lognormal", "the distribution of its errors", "cauchy"}}};
  return {.name = "gergm",
          .summary = "estimate a generalized ERGM for continuous ties",
          .example =
              "--edges flows.csv --nodes states.csv --directed --response amount "
              "--marginal 'edges + nodeocov(\"gdp\")' --model mutual",
          .options = {without(network_options(), {"size", "tie", "missing"}), model,
                      without(estimation_options(),
                              {"method", "errors", "replicates", "target-stats", "taper", "dry-run"})},
          .run = run_gergm};
}

}  // namespace ergmpi
