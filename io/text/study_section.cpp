#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "io/result/study_record.hpp"
#include "io/text/grid_text.hpp"
#include "io/text/number_text.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

/// A line for each coefficient that was estimated, or one if none was. The first begins with `lead`.
void add_estimator_rows(TextTable& table, const StudySummary& study, std::size_t fit, TextTable::Row lead) {
  const std::vector<std::string>& names = study.heading.names;
  lead.insert(lead.end(), {study.estimators[fit % study.estimators.size()], decimal_text(study.p_no_estimate[fit], 3)});
  const TextTable::Row blank(lead.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::size_t cell = (fit * names.size()) + index;
    if (std::isnan(study.bias[cell])) continue;
    TextTable::Row row = std::exchange(lead, blank);
    row.push_back(names[index]);
    for (const auto* figures : {&study.bias, &study.bias_mc_error, &study.rmse, &study.coverage}) {
      row.push_back(decimal_text((*figures)[cell], 3));
    }
    row.emplace_back(study.trusted[fit / study.estimators.size()] ? "" : "NOT TRUSTED");
    table.add(std::move(row));
  }
  if (lead != blank) table.add(std::move(lead));
}

}  // namespace

std::string study_text(const Group& result) {
  const StudySummary study = read_study_summary(result.group("study"));
  const CoefficientGrid& grid = study.heading.grid;
  TextTable::Row header = axis_names(study.heading);
  header.insert(header.end(), {"Estimator", "No estimate", "Coefficient", "Bias", "±", "RMSE", "Coverage", ""});
  TextTable table(header, std::string(grid.axes.size(), 'r') + "lrlrrrrl");
  const std::vector<std::size_t> printed = points_to_print(grid, 25);
  for (const std::size_t point : printed) {
    for (std::size_t estimator = 0; estimator < study.estimators.size(); ++estimator) {
      add_estimator_rows(table, study, (point * study.estimators.size()) + estimator,
                         estimator == 0 ? axis_cells(grid, point) : TextTable::Row(grid.axes.size()));
    }
  }
  table.drop_empty_columns();
  return fmt::format(
      "{}{}\nStudy of {} with {} each, drawn {}.\nBias, RMSE and the coverage of 95% Wald intervals are among the "
      "replicates that have an estimate.\n\n{}{}",
      model_heading(result), held_line(study.heading), counted(grid.size(), "point"),
      counted(study.replicates, "replicate"), study.heading.exact ? "exactly" : "by sampling", table.plain(),
      omission_line(printed.size(), grid.size()));
}

void add_study_json(const Group& result, Json& json) {
  const StudySummary study = read_study_summary(result.group("study"));
  const std::vector<std::string>& names = study.heading.names;
  const std::vector<std::string> outcomes(refit_names.begin(), refit_names.end());
  Json points = Json::array();
  for (std::size_t point = 0, fit = 0; point < study.heading.grid.size(); ++point) {
    Json estimators = Json::object();
    for (const std::string& estimator : study.estimators) {
      const auto by_name = [&](const std::vector<double>& all) { return named_json(names, &all[fit * names.size()]); };
      Json entry = Json::object().add("bias", by_name(study.bias)).add("rmse", by_name(study.rmse));
      entry.add("coverage", by_name(study.coverage)).add("p_no_estimate", study.p_no_estimate[fit]);
      entry.add("bias_mc_error", by_name(study.bias_mc_error));
      estimators.add(estimator,
                     entry.add("outcomes", named_json(outcomes, &study.outcome_shares[fit * outcomes.size()])));
      ++fit;
    }
    Json entry = Json::object().add("coef", named_json(names, study.heading.grid.coefficients(point).data()));
    points.push(entry.add("estimators", estimators).add("trusted", static_cast<bool>(study.trusted[point])));
  }
  json.add("method", study.heading.exact ? "exact" : "sampled").add("replicates", study.replicates);
  json.add("points", points);
}

}  // namespace ergmpi
