#include <fmt/format.h>

#include "io/dyadic/dyadic_records.hpp"
#include "io/dyadic/dyadic_views.hpp"
#include "io/report/intervals.hpp"
#include "io/result/model_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

/// Tests and intervals use the robust errors.
TextTable glm_table(const GlmRecord& record, const char* robust, const char* classical, const char* held) {
  TextTable table({"", "Estimate", robust, classical, "2.5%", "97.5%", "z value", "Pr(>|z|)", ""}, "lrrrrrrrl");
  for (std::size_t index = 0; index < record.fit.names.size(); ++index) {
    const double estimate = record.fit.estimate[index];
    const double error = record.robust_errors[index];
    const WaldTest test(estimate, error);
    if (record.fit.offset[index]) {
      table.add({record.fit.names[index], decimal_text(estimate, 5), "", "", "", "", "", "", held});
      continue;
    }
    table.add({record.fit.names[index], decimal_text(estimate, 5), decimal_text(error, 5),
               decimal_text(record.classical_errors[index], 5), decimal_text(estimate - (z_95 * error), 4),
               decimal_text(estimate + (z_95 * error), 4), decimal_text(test.z, 3), p_value_text(test.p),
               stars(test.p)});
  }
  return table;
}

std::string glm_likelihood_line(const GlmFit& fit) {
  return fmt::format(
      "Log-likelihood, as if the rows were independent: {}{}\n", decimal_text(fit.loglik, 3),
      fit.family == Family::gaussian ? "; residual variance " + statistic_text(fit.residual_variance) : "");
}

std::string glm_text(const Group& result, const std::string& name, std::string_view title,
                     TextTable (*table)(const Group&), std::string (*footer)(const Group&)) {
  const GlmFit fit = GlmRecord(result, name).fit;
  if (!fit.diagnosis.empty()) return fmt::format("No trustworthy estimate. {}\n", printable(fit.diagnosis));
  return fmt::format("{}, {} family, on the {} scale:\n\n{}---\n{}\n\n{}", title, family_name(fit.family),
                     printable_line(read_scale(result, name)), table(result).plain(), stars_legend, footer(result));
}

Json wald_json(double estimate, double error) {
  const WaldTest test(estimate, error);
  return Json::object().add("estimate", estimate).add("std_error", error).add("z", test.z).add("p", test.p);
}

void add_glm_json(const Group& result, const std::string& name, const GlmFit& fit, const Json& coefficients,
                  Json& json) {
  json.add("family", family_name(fit.family)).add("scale", read_scale(result, name));
  json.add("converged", fit.diagnosis.empty());
  if (!fit.diagnosis.empty()) json.add("diagnosis", fit.diagnosis);
  json.add("coefficients", coefficients).add("loglik", fit.loglik).add("rows", fit.rows);
  if (fit.family == Family::gaussian) json.add("residual_variance", fit.residual_variance);
}

}  // namespace

TextTable regress_table(const Group& result) {
  return glm_table({result, "regress"}, "Dyadic S.E.", "Naive S.E.", "(offset)");
}

std::string regress_footer(const Group& result) {
  const GlmFit fit = GlmRecord(result, "regress").fit;
  std::string text = fmt::format(
      "{} rows of {} actors. Tests and intervals use the dyadic errors, which allow for shared "
      "actors.\n{}Least eigenvalue of the dyadic covariance: {:.3g}\n",
      count_text(fit.rows), result.group("regress").get<std::size_t>("actors"), glm_likelihood_line(fit),
      result.read_scalar<double>("regress/least_eigenvalue"));
  for (const std::string& note : read_model(result).notes) text += printable_line(note) + "\n";
  return text;
}

std::string regress_text(const Group& result) {
  const std::string heading =
      result.has("network") ? model_heading(result)
                            : fmt::format("Formula:      {}\nPeriods:      {}\n",
                                          printable_line(read_model(result).formula), period_groups(result).size());
  return heading + "\n" + glm_text(result, "regress", "Dyadic regression", regress_table, regress_footer);
}

void add_regress_json(const Group& result, Json& json) {
  const GlmRecord record(result, "regress");
  Json coefficients = Json::object();
  for (std::size_t index = 0; index < record.fit.names.size(); ++index) {
    const double estimate = record.fit.estimate[index];
    const double error = record.robust_errors[index];
    Json entry = wald_json(estimate, error).add("naive_std_error", record.classical_errors[index]);
    entry.add("lower", estimate - (z_95 * error)).add("upper", estimate + (z_95 * error));
    coefficients.add(record.fit.names[index], entry.add("offset", record.fit.offset[index]));
  }
  add_glm_json(result, "regress", record.fit, coefficients, json);
  json.add("actors", result.group("regress").get<std::size_t>("actors"));
  json.add("least_eigenvalue", result.read_scalar<double>("regress/least_eigenvalue"));
}

TextTable influence_table(const Group& result) {
  return glm_table({result, "influence"}, "Sandwich S.E.", "Classical S.E.", "(the unit)");
}

std::string influence_footer(const Group& result) {
  const GlmFit fit = GlmRecord(result, "influence").fit;
  const Group group = result.group("influence");
  const std::size_t starts = group.extent("start_logliks").at(0);
  return fmt::format(
      "{} rows in {}. Tests and intervals use the sandwich errors, which allow for overdispersion.\n{}{}",
      count_text(fit.rows), counted(group.get<std::size_t>("periods"), "period"), glm_likelihood_line(fit),
      starts > 1 ? fmt::format("{} of {} starts reached it.\n", group.get<std::size_t>("starts_at_best"), starts) : "");
}

std::string influence_text(const Group& result) {
  return glm_text(result, "influence", "Social influence regression", influence_table, influence_footer);
}

void add_influence_json(const Group& result, Json& json) {
  const GlmRecord record(result, "influence");
  const Group group = result.group("influence");
  Json coefficients = Json::object();
  for (std::size_t index = 0; index < record.fit.names.size(); ++index) {
    const WaldTest robust(record.fit.estimate[index], record.robust_errors[index]);
    Json entry = wald_json(record.fit.estimate[index], record.classical_errors[index]);
    entry.add("robust_std_error", record.robust_errors[index]).add("robust_z", robust.z).add("robust_p", robust.p);
    coefficients.add(record.fit.names[index], entry.add("offset", record.fit.offset[index]));
  }
  add_glm_json(result, "influence", record.fit, coefficients, json);
  json.add("periods", group.get<std::size_t>("periods")).add("starts", group.extent("start_logliks").at(0));
  json.add("starts_at_best", group.get<std::size_t>("starts_at_best"));
}

}  // namespace ergmpi
