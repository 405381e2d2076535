#include <algorithm>
#include <fmt/format.h>

#include "io/result/fit_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {
namespace {

TextTable::Row overview_row(const Group& member) {
  const auto name = member.get<std::string>("name");
  const std::string formula = printable_line(member.get<std::string>("formula"));
  if (!member.has("fit")) return {name, "refused", "", "", "", "", formula};
  const Fit fit = read_fit(member);
  if (fit.outcome != Outcome::converged) return {name, std::string(outcome_name(fit.outcome)), "", "", "", "", formula};
  return {name,
          "converged",
          std::string(method_name(fit.method)),
          count_text(fit.dyads),
          decimal_text(fit.aic, 2),
          decimal_text(fit.bic, 2),
          formula};
}

}  // namespace

std::string batch_text(const Group& result) {
  std::string text;
  TextTable overview({"Fit", "Outcome", "Method", "Dyads", "AIC", "BIC", "Formula"}, "lllrrrl");
  for (const Group& member : result.group("batch").members()) {
    text +=
        fmt::format("==== Fit {} ====\n\n{}\n", printable(member.get<std::string>("name")),
                    member.has("fit") ? result_text(member) : printable_lines(member.get<std::string>("error")) + "\n");
    overview.add(overview_row(member));
  }
  return text + "==== All fits ====\n\n" + overview.plain() +
         "\n'ergmpi compare' sets them side by side, and checks which likelihoods can be compared.\n";
}

void add_batch_json(const Group& result, Json& json) {
  Json fits = Json::array();
  for (const Group& member : result.group("batch").members()) {
    Json fit = Json::object().add("name", member.get<std::string>("name"));
    fit.add("model", member.get<std::string>("formula"));
    if (!member.has("fit")) {
      fit.add("converged", false).add("outcome", "refused").add("diagnosis", member.get<std::string>("error"));
    }
    add_result_json(member, fit);
    fits.push(fit);
  }
  json.add("fits", fits);
}

}  // namespace ergmpi
