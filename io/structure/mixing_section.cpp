#include <fmt/format.h>

#include "io/report/intervals.hpp"
#include "io/report/page.hpp"
#include "io/structure/entries.hpp"
#include "io/structure/mixing_record.hpp"
#include "io/structure/square_tables.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"

namespace ergmpi {
namespace {

constexpr const char* homophily_meaning =
    "Homophily is the log of the factor by which ties within a level exceed independence.";
constexpr const char* independence_caveat =
    "The tests take the ties as independent. An ERGM can allow for their dependence.";

TextTable count_table(const MixingTable& table) {
  return square_table(table.symmetric ? table.attribute : "From \\ to", table.levels, table.counts, count_text);
}

std::string within_sentence(const MixingTable& table) {
  return fmt::format("{} of {} ties ({:.1f}%) are within a level. Assortativity: {}.", count_text(table.ties_within()),
                     count_text(table.ties()), 100 * table.ties_within() / table.ties(),
                     decimal_text(table.assortativity(), 3));
}

TextTable mixing_model_table(const MixingRecord& mixing) {
  const auto p_text = [](double p) { return std::isnan(p) ? "" : p_value_text(p); };
  TextTable table({"Model", "Deviance", "df", "p of fit", "p over the previous", "AIC", ""}, "lrrrrrl");
  for (const MixingModel& model : mixing.models) {
    table.add({model.name, fmt::format("{:.3f}", model.deviance), std::to_string(model.df), p_text(model.p),
               p_text(model.p_over_previous), decimal_text(model.aic, 2), &model == &mixing.best() ? "least AIC" : ""});
  }
  return table;
}

std::vector<Estimate> homophily_estimates(const MixingRecord& mixing) {
  std::vector<Estimate> estimates;
  for (const MixingModel& model : mixing.models) {
    for (std::size_t at = 0; at < model.effects.size(); ++at) {
      estimates.push_back(
          {model.effects.size() == 1 ? "(uniform)" : model.effects[at], model.estimate[at], model.std_error[at]});
    }
  }
  return estimates;
}

TextTable homophily_table(const MixingRecord& mixing) {
  TextTable table({"Homophily", "Estimate", "Std. Error", "Factor", "Pr(>|z|)", ""}, "lrrrrl");
  for (const auto& [name, value, std_error] : homophily_estimates(mixing)) {
    const WaldTest test(value, std_error);
    table.add({name, decimal_text(value, 4), decimal_text(std_error, 4), decimal_text(std::exp(value), 2),
               p_value_text(test.p), stars(test.p)});
  }
  return table;
}

plot::Panel residual_panel(const MixingTable& table, const MixingModel& model) {
  std::vector<double> residuals;
  residuals.reserve(table.counts.size());
  for (std::size_t cell = 0; cell < table.counts.size(); ++cell) {
    residuals.push_back((table.counts[cell] - model.fitted[cell]) / std::sqrt(model.fitted[cell]));
  }
  return square_panel(model.name, table.levels, residuals, {-3, 3});
}

}  // namespace

std::string mixing_text(const Group& result) {
  const MixingRecord mixing = read_mixing(result);
  const MixingTable& table = mixing.table;
  return fmt::format("Mixing table{}{}:\n\n{}\n{}\n\nLog-linear models:\n\n{}\n{}\n{}\n{}\n",
                     table.attribute.empty() ? "" : " of " + printable_line(table.attribute),
                     table.symmetric ? ", with a tie between two levels in both cells" : "", count_table(table).plain(),
                     within_sentence(table), mixing_model_table(mixing).plain(), homophily_table(mixing).plain(),
                     homophily_meaning, independence_caveat);
}

void add_mixing_json(const Group& result, Json& json) {
  const MixingRecord mixing = read_mixing(result);
  const MixingTable& table = mixing.table;
  Json models = Json::object();
  for (const MixingModel& model : mixing.models) {
    Json homophily = Json::object();
    for (std::size_t at = 0; at < model.effects.size(); ++at) {
      const WaldTest test(model.estimate[at], model.std_error[at]);
      Json row = Json::object().add("estimate", model.estimate[at]).add("std_error", model.std_error[at]);
      homophily.add(model.effects[at], row.add("z", test.z).add("p", test.p));
    }
    Json one = Json::object().add("deviance", model.deviance).add("df", model.df).add("p", model.p);
    one.add("p_over_previous", model.p_over_previous).add("aic", model.aic).add("homophily", homophily);
    models.add(model.name, one.add("fitted", rows_json(model.fitted, table.size())));
  }
  json.add("levels", table.levels)
      .add("table", rows_json(table.counts, table.size()))
      .add("symmetric", table.symmetric);
  json.add("ties", table.ties()).add("ties_within", table.ties_within()).add("assortativity", table.assortativity());
  json.add("best", mixing.best().name).add("models", models);
}

void report_mixing(const Group& result, Page& page) {
  const MixingRecord mixing = read_mixing(result);
  const MixingModel& best = mixing.best();
  page.finding(Page::Tone::plain, fmt::format("The {} model has the least AIC.", best.name),
               within_sentence(mixing.table));
  if (best.p < 0.05) {
    page.finding(Page::Tone::caution, "It does not fit.",
                 fmt::format("Its deviance is {:.1f} on {} degrees of freedom.", best.deviance, best.df));
  }
  page.section(mixing.table.attribute.empty() ? "Mixing" : "Mixing by " + mixing.table.attribute);
  if (mixing.table.size() <= 12) page.table(count_table(mixing.table));
  page.table(mixing_model_table(mixing));
  page.paragraph(independence_caveat);
  plot::Figure residuals(2, 200);
  for (const MixingModel& model : mixing.models) {
    if (model.df > 0) residuals.add(residual_panel(mixing.table, model));
  }
  page.figure("mixing-residuals", residuals,
              "Pearson residuals, from the row's level to the column's. Beyond 2 in size, a model misses the cell.");
  page.section("Homophily");
  page.table(homophily_table(mixing));
  page.figure("homophily", interval_figure("Homophily", homophily_estimates(mixing)), homophily_meaning);
}

}  // namespace ergmpi
