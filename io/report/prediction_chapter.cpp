#include "io/report/chapters.hpp"
#include "io/report/intervals.hpp"
#include "io/result/model_record.hpp"
#include "io/result/prediction_record.hpp"
#include "io/text/prediction_section.hpp"

namespace ergmpi {

void report_prediction(const Group& result, Page& page) {
  const Prediction prediction = read_prediction(result);
  const std::vector<std::string> names = read_model(result).names;
  std::vector<Estimate> effects;
  effects.reserve(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    effects.push_back({names[index], prediction.effects.estimate[index], prediction.effects.std_error[index]});
  }
  page.figure("marginal-effects",
              interval_figure("Change in the probability of a tie, per unit of the statistic", effects),
              "Average marginal effects with 95% confidence intervals.");
  for (const auto& [title, table] : prediction_tables(result, prediction)) {
    page.section(title);
    page.table(table);
  }
  if (prediction.ties.dyads.empty()) return;
  page.paragraph(
      "A conditional probability is given the rest of the observed network. A simulated one is the share of the "
      "model's networks that have the tie, whatever was observed.");
}

}  // namespace ergmpi
