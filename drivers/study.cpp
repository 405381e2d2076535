#include "engine/degeneracy/study.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "drivers/common/grid_options.hpp"
#include "drivers/common/grid_result.hpp"
#include "drivers/common/model_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/frame/words.hpp"
#include "drivers/network_options.hpp"
#include "engine/support/error.hpp"
#include "io/result/study_record.hpp"

namespace ergmpi {
namespace {

FitOptions read_estimator(const std::string& name, const Options& options, const Model& model, Session& session) {
  if (name != "mple" && name != "mle" && name != "mcmle") {
    throw InputError(fmt::format("--estimators takes mple, mle and mcmle, with commas between, not '{}'.", name));
  }
  if (name == "mple" && model.constraints().fixed_tie_count) {
    throw InputError(
        "There is no pseudo-likelihood when the constraints fix the ties or degrees. Use --estimators mle.");
  }
  FitOptions estimator;
  estimator.method = name == "mple" ? Method::mple : Method::mcmle;
  if (name == "mle") estimator.method = likelihood_method(model);
  estimator.sampling.chains = session.chains();
  estimator.godambe = options.text("errors") == "godambe";
  estimator.precision = options.number("precision").value_or(estimator.precision);
  estimator.loglik = false;
  return estimator;
}

Status run_study(const Options& options, Session& session) {
  constexpr double most_replicates = 1e10;
  const Shared<Model> model = share_model(read_model_spec(options, session.observer()), session);
  StudyPlan plan;
  plan.grid = read_grid(options, *model, session, false);
  plan.exact = options.text("method") == "auto" ? is_quickly_drawn(*model) : options.text("method") == "exact";
  if (plan.exact) require_drawable(*model);
  plan.replicates = options.whole("replicates").value_or(0);
  const double replicates = static_cast<double>(plan.replicates) * static_cast<double>(plan.grid.size());
  if (replicates > most_replicates) {
    throw InputError(fmt::format("The study has {:.3g} replicates in all, and the limit is 10 billion.", replicates));
  }
  // The weights of the modes need be no more precise than the replicates' own means.
  plan.effort =
      read_effort(options, *model, std::min(0.03, 0.5 / std::sqrt(static_cast<double>(plan.replicates))), session);
  const std::optional<Shard> shard = read_shard_option(options, true);
  plan.shard = shard.value_or(Shard{});

  const bool has_mple = options.has("estimators") || !model->constraints().fixed_tie_count;
  const std::vector<std::string> names = split_words(has_mple ? options.text("estimators").value_or("") : "mle", ',');
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) throw InputError(fmt::format("--estimators has '{}' twice.", name));
    plan.estimators.push_back(read_estimator(name, options, *model, session));
  }
  if (options.has("dry-run")) {
    const double numbers = replicates * static_cast<double>(model->size() * (1 + (2 * names.size())));
    return report_dry_run(options, session,
                          {grid_demand(*model, plan.exact, numbers / static_cast<double>(plan.shard.count))});
  }

  GridResult result(session, *model, study_result, {model->names(), plan.grid, plan.exact}, shard);
  write_study_heading(result.heading(), names, plan.replicates);
  study(model, plan, session.team(), session.observer(),
        [&](std::size_t point, std::size_t first, bool trusted, const Replicates& block) {
          result.records().put((point * plan.replicates) + first, study_records(block, names.size(), trusted));
        });
  return result.publish_and_show(options);
}

}  // namespace

Command study_command() {
  const OptionGroup refits{
      "Replicates",
      {{"replicates", Takes::count, "N", "networks at each point", "1000"},
       {"estimators", Takes::text, "A,B,...", "of mple, mle (exact where it can be) and mcmle", "mple,mle"},
       {"errors", Takes::choice, "naive|godambe", "the standard errors of the mple", "naive"},
       {"precision", Takes::positive, "P", "of an estimate by sampling, in standard errors", "0.1"}}};
  return {.name = "study",
          .summary = "simulate and refit over a grid, for the bias, RMSE and coverage of estimators",
          .example = "--size 7 --undirected --model 'edges + triangle' --grid edges=-1 --grid triangle=0:0.8:5",
          .options = {network_options(), model_options(), grid_options(), refits},
          .run = run_study,
          .farms_whole_fits = [](const Options& /*options*/, std::size_t /*team_chains*/) { return true; }};
}

}  // namespace ergmpi
