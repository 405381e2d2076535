#include "io/dyadic/compared_companions.hpp"

#include <fmt/format.h>

#include "io/dyadic/dyadic_records.hpp"

namespace ergmpi {
namespace {

std::string read_compared_glm(const Group& result, const std::string& name, ComparedFit& compared) {
  const GlmRecord record(result, name);
  compared.method = fmt::format("{}, {}", name, family_name(record.fit.family));
  compared.scale = read_scale(result, name) + (name == "regress" ? "" : ", given the earlier ties");
  compared.errors = name == "regress" ? "dyadic" : "sandwich";
  Fit& fit = compared.fit;
  fit.outcome = record.fit.diagnosis.empty() ? Outcome::converged : Outcome::not_converged;
  fit.names = record.fit.names;
  fit.estimate = record.fit.estimate;
  fit.offset = record.fit.offset;
  fit.std_error = record.robust_errors;
  fit.mc_error.assign(fit.names.size(), 0);
  fit.loglik = record.fit.loglik;
  fit.aic = (2 * record.freedom()) - (2 * fit.loglik);
  fit.bic = (std::log(record.fit.rows) * record.freedom()) - (2 * fit.loglik);
  // Of one network, a regression is the ERGM of the same terms or, if Gaussian, a GERGM without dependence.
  if (result.has("network")) return record.fit.family == Family::gaussian ? continuous_likelihood : plain_likelihood;
  return fmt::format("a {} likelihood of {} rows", family_name(record.fit.family), record.fit.rows);
}

void read_compared_posterior(const Group& result, ComparedFit& compared) {
  const PosteriorRecord posterior(result);
  compared.method = fmt::format("ame, rank {}", posterior.rank);
  compared.scale = read_scale(result, "ame") + ", given the actors";
  compared.errors = "posterior SD";
  compared.bayesian = true;
  Fit& fit = compared.fit;
  fit.outcome = posterior.diagnosis.empty() ? Outcome::converged : Outcome::not_converged;
  for (std::size_t index = 0; index < posterior.coefficients && posterior.diagnosis.empty(); ++index) {
    const DrawSummary& summary = posterior.summaries[index];
    fit.names.push_back(posterior.names[index]);
    fit.estimate.push_back(summary.mean);
    fit.offset.push_back(false);
    fit.std_error.push_back(summary.sd);
    fit.mc_error.push_back(summary.sd / std::sqrt(summary.ess));
  }
}

}  // namespace

std::optional<std::string> read_compared_companion(const Group& result, ComparedFit& compared) {
  for (const char* const name : {"regress", "influence"}) {
    if (result.has(name)) return read_compared_glm(result, name, compared);
  }
  if (!result.has("ame")) return std::nullopt;
  read_compared_posterior(result, compared);
  return "";
}

}  // namespace ergmpi
