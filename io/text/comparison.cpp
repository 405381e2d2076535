#include "io/text/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <set>

#include "io/text/gof_comparison.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

struct Criterion {
  const char* label;
  const char* key;
  double Fit::* value;
  double error_factor;  ///< its Monte Carlo error, in those of the log-likelihood
  bool ranks;           ///< whether the smallest is best
};

constexpr std::array criteria{Criterion{"Log-likelihood", "loglik", &Fit::loglik, 1, false},
                              Criterion{"AIC", "aic", &Fit::aic, 2, true}, Criterion{"BIC", "bic", &Fit::bic, 2, true}};

struct Uncertain {
  double value = Fit::undefined;
  double error = Fit::undefined;
};

Uncertain value_of(const ComparedFit& one, const Criterion& criterion) {
  if (!one.comparable) return {};
  const double error = one.fit.loglik_mc_error > 0 ? criterion.error_factor * one.fit.loglik_mc_error : 0;
  return {one.fit.*criterion.value, error};
}

/// How far each fit is above the best; undefined unless at least two can be compared.
std::vector<Uncertain> gaps_to_best(std::span<const ComparedFit> fits, const Criterion& criterion) {
  std::vector<Uncertain> gaps(fits.size());
  if (std::count_if(fits.begin(), fits.end(), [](const ComparedFit& one) { return one.comparable; }) < 2) return gaps;
  const auto best = std::min_element(fits.begin(), fits.end(), [&](const ComparedFit& a, const ComparedFit& b) {
    return a.comparable && (!b.comparable || a.fit.*criterion.value < b.fit.*criterion.value);
  });
  const Uncertain least = value_of(*best, criterion);
  for (std::size_t index = 0; index < fits.size(); ++index) {
    const Uncertain own = value_of(fits[index], criterion);
    gaps[index] = {own.value - least.value, &fits[index] == &*best ? 0 : std::hypot(own.error, least.error)};
  }
  return gaps;
}

std::string uncertain_text(Uncertain number) {
  if (std::isnan(number.value)) return "";
  return decimal_text(number.value, 2) + (number.error > 0 ? fmt::format(" ({})", decimal_text(number.error, 2)) : "");
}

std::string estimate_text(const ComparedFit& one, std::size_t index) {
  const Fit& fit = one.fit;
  std::string estimate = decimal_text(fit.estimate[index], 4);
  if (fit.offset[index]) return estimate + " (offset)";
  if (std::isinf(fit.estimate[index])) return estimate;
  return fmt::format("{} ({}){}", estimate, decimal_text(fit.std_error[index], 4),
                     one.bayesian ? "" : stars(WaldTest(fit.estimate[index], fit.std_error[index]).p));
}

/// A row for each coefficient, in the order in which they first appear.
std::vector<TextTable::Row> coefficient_rows(std::span<const ComparedFit> fits) {
  std::vector<TextTable::Row> rows;
  std::map<std::pair<std::string, std::size_t>, std::size_t> row_of;  // by name and repeat of that name
  for (std::size_t column = 0; column < fits.size(); ++column) {
    const Fit& fit = fits[column].fit;
    std::map<std::string, std::size_t> repeats;
    for (std::size_t index = 0; index < fit.names.size() && fit.outcome == Outcome::converged; ++index) {
      const std::string& name = fit.names[index];
      const auto [place, is_new] = row_of.try_emplace({name, repeats[name]++}, rows.size());
      if (is_new) rows.emplace_back(fits.size() + 1)[0] = name;
      rows[place->second][column + 1] = estimate_text(fits[column], index);
    }
  }
  return rows;
}

std::string method_text(const ComparedFit& one) {
  const Fit& fit = one.fit;
  if (fit.outcome != Outcome::converged) return one.method + ": no estimate";
  return fmt::format("{}{}{}", one.method, fit.taper.active() ? ", tapered" : "",
                     fit.loglik_is_relative ? ", relative" : "");
}

bool scales_differ(std::span<const ComparedFit> fits) {
  std::set<std::string> scales;
  for (const ComparedFit& one : fits) scales.insert(one.scale);
  scales.erase("");
  return scales.size() > 1;
}

Json compared_coefficients(const ComparedFit& one) {
  const Fit& fit = one.fit;
  Json json = Json::object();
  for (std::size_t index = 0; index < fit.names.size() && fit.outcome == Outcome::converged; ++index) {
    const WaldTest test(fit.estimate[index], fit.std_error[index]);
    Json coefficient = Json::object().add("estimate", fit.estimate[index]).add("std_error", fit.std_error[index]);
    json.add(fit.names[index], coefficient.add("mc_error", fit.mc_error[index])
                                   .add("z", test.z)
                                   .add("p", one.bayesian ? Fit::undefined : test.p));
  }
  return json;
}

}  // namespace

TextTable comparison_table(std::span<const ComparedFit> fits) {
  const auto row = [&](const std::string& label, const auto& cell) {
    TextTable::Row cells{label};
    for (std::size_t index = 0; index < fits.size(); ++index) cells.push_back(cell(index));
    return cells;
  };
  TextTable table(row("", [&](std::size_t index) { return fits[index].name; }), std::string(fits.size() + 1, 'l'));
  for (TextTable::Row& cells : coefficient_rows(fits)) table.add(std::move(cells));
  table.add_rule();
  table.add(row("Method", [&](std::size_t index) { return method_text(fits[index]); }));
  if (std::ranges::any_of(fits, [](const ComparedFit& one) { return !one.scale.empty(); })) {
    table.add(row("Scale", [&](std::size_t index) { return fits[index].scale; }));
    table.add(row("Errors", [&](std::size_t index) { return fits[index].errors; }));
  }
  for (const Criterion& criterion : criteria) {
    if (std::ranges::none_of(fits, &ComparedFit::comparable)) break;
    table.add(
        row(criterion.label, [&](std::size_t index) { return uncertain_text(value_of(fits[index], criterion)); }));
    const std::vector<Uncertain> gaps = gaps_to_best(fits, criterion);
    if (criterion.ranks && std::any_of(gaps.begin(), gaps.end(), [](Uncertain gap) { return gap.value >= 0; })) {
      table.add(row(fmt::format("{} above the best", criterion.label),
                    [&](std::size_t index) { return uncertain_text(gaps[index]); }));
    }
  }
  for (TextTable::Row& cells : missed_bin_rows(fits)) table.add(std::move(cells));
  return table;
}

std::string comparison_legend(std::span<const ComparedFit> fits) {
  std::string text = fmt::format(
      "\nIn brackets: standard errors of the estimates; Monte Carlo errors of the log-likelihood, AIC and BIC.\n{}\n\n",
      stars_legend);
  if (scales_differ(fits)) {
    text +=
        "The scales differ: between them, compare signs and the ratios of estimates to their errors, not sizes.\n\n";
  }
  for (const ComparedFit& one : fits) {
    if (!one.formula.empty()) text += fmt::format("{}: {}\n", printable(one.name), printable_line(one.formula));
  }
  return text;
}

Json comparison_json(std::span<const ComparedFit> fits) {
  std::vector<Json> items;
  for (const ComparedFit& one : fits) {
    Json& item = items.emplace_back(Json::object().add("name", one.name).add("model", one.formula));
    item.add("method", one.method).add("converged", one.fit.outcome == Outcome::converged);
    item.add("coefficients", compared_coefficients(one)).add("comparable", one.comparable);
    Json gof = Json::object();
    for (const GofTable& table : one.gof) gof.add(table.name, bins_json(table));
    item.add("scale", one.scale).add("errors", one.errors).add("gof", gof);
  }
  for (const Criterion& criterion : criteria) {
    const std::vector<Uncertain> gaps = gaps_to_best(fits, criterion);
    for (std::size_t index = 0; index < fits.size(); ++index) {
      const auto add = [&](const std::string& key, Uncertain number) {
        items[index].add(key, number.value).add(key + "_mc_error", number.error);
      };
      add(criterion.key, value_of(fits[index], criterion));
      if (criterion.ranks) add(fmt::format("delta_{}", criterion.key), gaps[index]);
    }
  }
  return Json::object().add("fits", items);
}

}  // namespace ergmpi
