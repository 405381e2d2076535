#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "engine/support/suggest.hpp"
#include "io/report/chapters.hpp"
#include "io/report/intervals.hpp"
#include "io/result/fit_record.hpp"
#include "io/result/model_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

using Tone = Page::Tone;

void explain_failure(const Fit& fit, Page& page) {
  constexpr std::array causes{"", "the model is not identified", "the likelihood has no maximum",
                              "the model is degenerate", "the search did not converge"};
  page.finding(Tone::bad,
               fmt::format("There is no trustworthy estimate: {}.", causes.at(static_cast<std::size_t>(fit.outcome))),
               fit.diagnosis.substr(0, fit.diagnosis.find('\n')));
  if (fit.diagnosis.find('\n') != std::string::npos) {
    page.section("Diagnosis");
    page.preformatted(fit.diagnosis);
  }
  TextTable table({"", "Observed statistic", "Last iterate"});
  for (std::size_t index = 0; index < fit.names.size(); ++index) {
    table.add({fit.names[index], statistic_text(fit.observed[index]), decimal_text(fit.estimate[index], 5)});
  }
  page.section("Where the search stopped");
  page.paragraph("These values are not estimates, and must not be reported as such.");
  page.table(table);
}

void judge_method(const Fit& fit, Page& page) {
  if (fit.method == Method::exact) {
    page.finding(Tone::good, "The estimates are exact.", "They maximise the likelihood with no Monte Carlo error.");
  } else if (fit.method == Method::mple) {
    page.finding(Tone::caution, "These are pseudo-likelihood estimates.",
                 "Where ties depend on each other they only approximate maximum likelihood, and their AIC and BIC "
                 "cannot be compared with those of a likelihood.");
  } else {
    double worst = 0;
    for (std::size_t index = 0; index < fit.names.size(); ++index) {
      worst = std::fmax(worst, fit.mc_error[index] / fit.std_error[index]);
    }
    page.finding(Tone::good, "The fit converged.",
                 fmt::format("Another seed would move each estimate by about {:.1f}% of its standard error, or less.",
                             100 * worst));
  }
  if (fit.taper.active()) {
    page.finding(Tone::caution, "The model is tapered.",
                 "It penalises statistics far from the observed ones, so it is not the plain ERGM of this formula.");
  }
}

void read_effects(const Fit& fit, const ModelRecord& model, bool valued, Page& page) {
  const std::string subject = valued ? "A network" : "A tie";
  const std::string cause = valued ? "the more it has of" : "the more it adds to";
  const std::array<std::string, 3> phrases{subject + " is more likely " + cause, "It is less likely " + cause,
                                           "The data leave open the sign of"};
  std::array<std::vector<std::string>, 3> names;
  for (std::size_t index = 0; index < model.names.size(); ++index) {
    const double z = WaldTest(fit.estimate[index], fit.std_error[index]).z;
    if (std::isnan(z) || model.is_decay[index] || fit.names[index] == "edges") continue;
    const std::size_t sign = z > 0 ? 0 : 1;
    names.at(std::abs(z) > z_95 ? sign : 2).push_back(fit.names[index]);
  }
  std::string text;
  for (std::size_t kind = 0; kind < phrases.size(); ++kind) {
    const std::string phrase = text.empty() && kind == 1 ? subject + phrases[1].substr(2) : phrases.at(kind);
    if (!names.at(kind).empty()) text += fmt::format("{} {}. ", phrase, list_names(names.at(kind)));
  }
  if (!text.empty()) page.finding(Tone::plain, "Effects, at the 5% level and all else equal.", text);
}

}  // namespace

void report_fit(const Group& result, Page& page) {
  const Fit fit = read_fit(result);
  if (is_targeted(result)) page.fact("Fitted to", "target statistics, not the network's own");
  if (fit.outcome != Outcome::converged) {
    explain_failure(fit, page);
    return;
  }
  judge_method(fit, page);
  const bool valued = result.has("network/values");
  read_effects(fit, read_model(result), valued, page);
  if (!result.has("gof")) {
    page.finding(Tone::plain, "Goodness of fit was not checked.",
                 "A fit can converge and still describe the network badly. Add --gof to see.");
  }

  page.section("Coefficients");
  page.table(fit_table(result));
  page.preformatted(fmt::format("{}\n\n{}", stars_legend, fit_likelihood_text(result)));
  std::vector<Estimate> estimates;
  for (std::size_t index = 0; index < fit.names.size(); ++index) {
    if (fit.offset[index] || std::isinf(fit.estimate[index])) continue;
    estimates.push_back({fit.names[index], fit.estimate[index], fit.std_error[index]});
  }
  const char* const axis = valued ? "Coefficient" : "Change in the log-odds of a tie, per unit of the statistic";
  page.figure("coefficients", interval_figure(axis, estimates),
              fmt::format("{} with 95% confidence intervals.{}",
                          estimates.size() > most_intervals ? fmt::format("The first {} estimates", most_intervals)
                                                            : "Estimates",
                          estimates.size() < fit.names.size() ? " Offsets and infinite estimates are left out." : ""));
}

}  // namespace ergmpi
