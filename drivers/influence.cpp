#include "engine/companions/influence/influence.hpp"

#include <fmt/format.h>

#include "drivers/common/result_writer.hpp"
#include "drivers/dyadic_options.hpp"
#include "drivers/frame/session.hpp"
#include "drivers/network_options.hpp"
#include "engine/companions/influence/influence_table.hpp"
#include "engine/support/error.hpp"
#include "io/dyadic/dyadic_records.hpp"
#include "io/input/wave_order.hpp"

namespace ergmpi {
namespace {

/// Has the option's files read as covariates. Their names there say which option gave them, as one may serve both.
std::vector<InfluenceSpec::Source> add_influence_files(const Options& options, const std::string& option,
                                                       NetworkSource& source) {
  std::vector<InfluenceSpec::Source> added;
  for (const std::string& given : options.all(option)) {
    const std::size_t equals = given.find('=');
    const std::string name = given.substr(0, equals);
    if (std::ranges::count(added, name, &InfluenceSpec::Source::name) > 0) {
      throw InputError(fmt::format("--{} {} is given twice.", option, name));
    }
    added.push_back({name, fmt::format("{}.{}", option, name)});
    source.covariates.push_back({added.back().covariate, given.substr(equals + 1)});
  }
  return added;
}

InfluenceSpec read_influence_spec(const Options& options, Observer& observer) {
  InfluenceSpec spec;
  spec.family = read_dyad_family(options);
  spec.fixed_receiver = options.has("fixed-receiver");
  NetworkSource source = valued_network_source(options);
  spec.direct = add_influence_files(options, "direct", source);
  spec.channels = add_influence_files(options, "channel", source);
  if (const auto past = options.text("past")) {
    spec.past = "past";
    source.covariates.push_back({spec.past, *past});
  }
  spec.periods = read_periods(options, source, observer);
  if (spec.past.empty() && !source.time.empty()) order_waves(spec.periods, source.time, observer);
  return spec;
}

Status run_influence(const Options& options, Session& session) {
  InfluenceSpec spec = read_influence_spec(options, session.observer());
  ResultWriter result(session);
  write_periods(result.root(), spec.periods);
  const auto table = session.team().share<InfluenceTable>(std::move(spec));
  const std::size_t starts = options.whole("starts").value_or(1);
  write_influence(result.root(), fit_influence(table, starts, session.seed(), session.team(), session.observer()));
  return result.publish_and_show(options);
}

}  // namespace

Command influence_command() {
  OptionGroup network = network_options();
  std::erase_if(network.options, [](const Option& option) { return option.name == "covariate"; });
  const OptionGroup influence{
      "Social influence regression",
      {periods_option,
       values_option,
       family_option,
       {"past", Takes::input, "FILE",
        "each period's earlier ties, lagged and scaled; by default, from the period before"},
       Option{"direct", Takes::named_input, "NAME=FILE", "a covariate that acts on the dyad itself"}.repeatable(),
       Option{"channel", Takes::named_input, "NAME=FILE", "a covariate along which influence may run; strongest first"}
           .repeatable(),
       {"fixed-receiver", Takes::nothing, "", "model only the influence among senders"},
       {"starts", Takes::count, "N", "random starts of the search", "8"}}};
  return {
      .name = "influence",
      .summary = "find along which channels earlier ties spread to other dyads",
      .example = "--edges events.csv --directed --time month --response count --family poisson --channel ally=ally.csv",
      .options = {network, influence},
      .run = run_influence};
}

}  // namespace ergmpi
