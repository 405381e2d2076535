#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "io/result/chain_record.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/model_record.hpp"
#include "io/result/network_record.hpp"
#include "io/result/provenance.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {
namespace {

/// The fit's own sample; an exact fit has none, though /chains may hold the draws of its goodness of fit.
/// A GERGM's regression comes after the coefficients that have a statistic.
ChainSummary final_sample(const Group& result) {
  if (!result.has("chains/coefficients")) return {};
  return read_chain_summary(result, read_model(result).names.size());
}

/// The bootstrap's 95% intervals, if there are any.
struct Percentiles {
  std::vector<double> lower;
  std::vector<double> upper;

  Percentiles(const Group& result, const Fit& fit) {
    if (!result.has("fit/bootstrap")) return;
    lower = result.read<double>("fit/bootstrap/lower", fit.names.size());
    upper = result.read<double>("fit/bootstrap/upper", fit.names.size());
  }
};

std::string fit_title(const Fit& fit) {
  if (fit.method == Method::mple) return "Maximum Pseudolikelihood Results";
  return fit.method == Method::exact ? "Exact Maximum Likelihood Results" : "Monte Carlo Maximum Likelihood Results";
}

std::string remark_on(const Fit& fit, std::size_t index) {
  if (fit.offset[index]) return "(offset)";
  if (!std::isinf(fit.estimate[index])) return "";
  return fit.estimate[index] > 0 ? "(statistic at its greatest)" : "(statistic at its least)";
}

TextTable coefficient_table(const Fit& fit, const ChainSummary& sample, const Percentiles& interval) {
  const bool resampled = !interval.lower.empty();
  TextTable table({"", "Estimate", "Std. Error", "Naive S.E.", "2.5%", "97.5%", "MC Error", "z value", "Pr(>|z|)", "",
                   "R-hat", "ESS", ""},
                  "lrrrrrrrrlrrl");
  for (std::size_t index = 0; index < fit.names.size(); ++index) {
    const std::string remark = remark_on(fit, index);
    const auto cell = [&](bool applies, double value, int decimals) {
      return applies && remark.empty() ? decimal_text(value, decimals) : "";
    };
    const WaldTest test(fit.estimate[index], fit.std_error[index]);
    const bool naive = !fit.naive_std_error.empty() && (sample.chains > 0 || resampled);  // or they are the only ones
    const bool mixed = fit.method == Method::mcmle && index < sample.statistics.size();
    const DrawSummary draws = mixed ? sample.statistics[index] : DrawSummary{};
    table.add({fit.names[index], decimal_text(fit.estimate[index], 5), cell(true, fit.std_error[index], 5),
               cell(naive, naive ? fit.naive_std_error[index] : 0, 5),
               cell(resampled, resampled ? interval.lower[index] : 0, 5),
               cell(resampled, resampled ? interval.upper[index] : 0, 5),
               cell(fit.method == Method::mcmle, fit.mc_error[index], 5), cell(true, test.z, 3),
               remark.empty() ? p_value_text(test.p) : "", stars(test.p), cell(mixed, draws.rhat, 3),
               cell(mixed, draws.ess, 0), remark});
  }
  table.drop_empty_columns();
  return table;
}

std::string likelihood_lines(const Fit& fit) {
  if (std::isnan(fit.loglik)) return "The log-likelihood was not computed, so there is no AIC or BIC.\n";
  const bool pseudo = fit.method == Method::mple;
  const char* const deviance = pseudo ? "Pseudo-deviance" : "Deviance";
  const auto estimated = static_cast<double>(std::count(fit.offset.begin(), fit.offset.end(), false));
  const auto with_error = [&](double value, double factor) {
    const std::string error = fmt::format(" (MC error {})", decimal_text(factor * fit.loglik_mc_error, 3));
    return decimal_text(value, 2) + (fit.loglik_mc_error > 0 ? error : "");
  };
  const std::string null = decimal_text(-2 * fit.null_loglik, 2);
  const std::string residual = decimal_text(-2 * fit.loglik, 2);
  const std::size_t width = std::max(null.size(), residual.size());
  std::string text =
      fmt::format("    Null {}: {:>{}} on {} degrees of freedom\n", deviance, null, width, count_text(fit.dyads));
  if (std::isnan(fit.null_loglik)) text.clear();
  text += fmt::format("Residual {}: {:>{}} on {} degrees of freedom\n\n", deviance, residual, width,
                      count_text(fit.dyads - estimated));
  text += fmt::format("{}: {}\n", pseudo ? "Log-pseudo-likelihood" : "Log-likelihood", with_error(fit.loglik, 1));
  text += fmt::format("AIC: {}  BIC: {}  (smaller is better)\n", with_error(fit.aic, 2), with_error(fit.bic, 2));
  if (pseudo) text += "These come from the pseudo-likelihood: do not compare them with those of a likelihood.\n";
  if (fit.loglik_is_relative) {
    text += "These are relative to the null model under the same constraints, whose deviance is taken as 0.\n";
  }
  return text;
}

/// What the coefficients' names leave unsaid.
std::string term_lines(const ModelRecord& model) {
  std::string text;
  for (std::size_t term = 0; term < model.terms.size(); ++term) {
    if (model.decay[term].empty()) continue;
    text += fmt::format(
        "The decay of {} was {}.\n", printable_line(model.terms[term]),
        model.decay[term] == "fixed" ? "fixed, not estimated" : "estimated. To hold it at a value, write fixed=TRUE");
  }
  for (const std::string& note : model.notes) text += printable_line(note) + "\n";
  return text;
}

std::string method_lines(const Group& result, const Fit& fit, const ChainSummary& sample) {
  if (result.has("fit/bootstrap")) {
    return fmt::format("The standard errors and the intervals are from a bootstrap over the {}s.\n",
                       part_noun(read_parts(result).kind));
  }
  if (fit.method == Method::mple && sample.chains == 0) {
    return "The standard errors are those of a logistic regression, which treats the dyads as independent.\n";
  }
  if (fit.method == Method::mple) {
    return fmt::format(
        "The standard errors are Godambe's, from {} simulated at the estimate. The naive ones treat "
        "the dyads as independent.\n",
        counted(sample.chains * sample.length, "network"));
  }
  if (sample.chains == 0) return "";
  const std::size_t iterations = result.has("iterations") ? result.group("iterations").children().size() : 0;
  return fmt::format(
      "Converged after {}. Final sample: {} of {}, {} apart.\n"
      "MC Error is how far an estimate moves with the seed. R-hat near 1 says that the chains agree.\n",
      counted(iterations, "iteration"), counted(sample.chains, "chain"), counted(sample.length, "draw"),
      counted(sample.interval, "proposal"));
}

/// A summary that is saved or pasted must carry its caveats.
std::string warning_lines(const Group& result) {
  std::string text;
  for (const std::string& warning : read_messages(result).warnings) {
    text += fmt::format("Warning: {}\n", printable_lines(warning));
  }
  return text;
}

std::string failure_text(const Fit& fit) {
  TextTable table({"", "Observed", "Last iterate"});
  for (std::size_t index = 0; index < fit.names.size(); ++index) {
    table.add({fit.names[index], statistic_text(fit.observed[index]), decimal_text(fit.estimate[index], 5)});
  }
  std::string outcome(outcome_name(fit.outcome));
  std::replace(outcome.begin(), outcome.end(), '_', ' ');
  return fmt::format("No trustworthy estimate ({}). The values below are not estimates.\n\n{}\n{}\n", outcome,
                     table.plain(), printable_lines(fit.diagnosis));
}

Json coefficient_json(const Fit& fit, const ChainSummary& sample, std::size_t index) {
  const bool converged = fit.outcome == Outcome::converged;
  const auto trusted = [&](const std::vector<double>& values) { return converged ? values[index] : Fit::undefined; };
  const WaldTest test(trusted(fit.estimate), trusted(fit.std_error));
  Json json = Json::object();
  json.add("estimate", trusted(fit.estimate)).add("std_error", trusted(fit.std_error));
  if (!fit.naive_std_error.empty()) json.add("naive_std_error", trusted(fit.naive_std_error));
  json.add("mc_error", trusted(fit.mc_error)).add("z", test.z).add("p", test.p);
  json.add("offset", static_cast<bool>(fit.offset[index]));
  if (index < sample.statistics.size())
    json.add("rhat", sample.statistics[index].rhat).add("ess", sample.statistics[index].ess);
  if (!converged) json.add("last_iterate", fit.estimate[index]);
  return json;
}

}  // namespace

TextTable fit_table(const Group& result) {
  const Fit fit = read_fit(result);
  return coefficient_table(fit, final_sample(result), {result, fit});
}

std::string fit_likelihood_text(const Group& result) { return likelihood_lines(read_fit(result)); }

std::string fit_text(const Group& result) {
  const Fit fit = read_fit(result);
  const ChainSummary sample = final_sample(result);
  std::string text = model_heading(result);
  if (is_targeted(result)) text += "Fitted to the target statistics, not to the network's own.\n";
  if (fit.taper.active()) {
    text += "TAPERED: a different model from the plain ERGM, with a penalty on statistics far from the observed.\n";
  }
  if (fit.outcome != Outcome::converged) return text + "\n" + failure_text(fit);

  text += fmt::format("\n{}{}:\n\n", fit.taper.active() ? "Tapered " : "", fit_title(fit));
  text += fmt::format("{}---\n{}\n\n{}", coefficient_table(fit, sample, {result, fit}).plain(), stars_legend,
                      likelihood_lines(fit));
  const std::string footer = term_lines(read_model(result)) + method_lines(result, fit, sample) + warning_lines(result);
  return footer.empty() ? text : text + "\n" + footer;
}

void add_fit_json(const Group& result, Json& json) {
  const Fit fit = read_fit(result);
  const ChainSummary sample = final_sample(result);
  Json coefficients = Json::object();
  const Percentiles interval(result, fit);
  for (std::size_t index = 0; index < fit.names.size(); ++index) {
    Json one = coefficient_json(fit, sample, index);
    if (!interval.lower.empty()) one.add("lower", interval.lower[index]).add("upper", interval.upper[index]);
    coefficients.add(fit.names[index], one);
  }
  json.add("method", method_name(fit.method)).add("converged", fit.outcome == Outcome::converged);
  json.add("outcome", outcome_name(fit.outcome));
  if (fit.outcome != Outcome::converged) json.add("diagnosis", fit.diagnosis);
  json.add("coefficients", coefficients);
  json.add("loglik", fit.loglik).add("loglik_mc_error", fit.loglik_mc_error).add("aic", fit.aic).add("bic", fit.bic);
  json.add("null_deviance", -2 * fit.null_loglik).add("residual_deviance", -2 * fit.loglik).add("dyads", fit.dyads);
  json.add("loglik_is_relative", fit.loglik_is_relative).add("tapered", fit.taper.active());
}

}  // namespace ergmpi
