#include "io/text/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <map>

#include "io/result/fit_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"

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

std::string estimate_text(const Fit& fit, std::size_t index) {
  std::string estimate = decimal_text(fit.estimate[index], 4);
  if (fit.offset[index]) return estimate + " (offset)";
  if (std::isinf(fit.estimate[index])) return estimate;
  return fmt::format("{} ({}){}", estimate, decimal_text(fit.std_error[index], 4),
                     stars(WaldTest(fit.estimate[index], fit.std_error[index]).p));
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
      rows[place->second][column + 1] = estimate_text(fit, index);
    }
  }
  return rows;
}

std::string method_text(const Fit& fit) {
  if (fit.outcome != Outcome::converged) return fmt::format("failed: {}", outcome_name(fit.outcome));
  return fmt::format("{}{}{}", method_name(fit.method), fit.taper.active() ? ", tapered" : "",
                     fit.loglik_is_relative ? ", relative" : "");
}

Json compared_coefficients(const Fit& fit) {
  Json json = Json::object();
  for (std::size_t index = 0; index < fit.names.size() && fit.outcome == Outcome::converged; ++index) {
    const WaldTest test(fit.estimate[index], fit.std_error[index]);
    Json coefficient = Json::object().add("estimate", fit.estimate[index]).add("std_error", fit.std_error[index]);
    json.add(fit.names[index], coefficient.add("mc_error", fit.mc_error[index]).add("z", test.z).add("p", test.p));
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
  table.add(row("Method", [&](std::size_t index) { return method_text(fits[index].fit); }));
  for (const Criterion& criterion : criteria) {
    table.add(
        row(criterion.label, [&](std::size_t index) { return uncertain_text(value_of(fits[index], criterion)); }));
    const std::vector<Uncertain> gaps = gaps_to_best(fits, criterion);
    if (criterion.ranks && std::any_of(gaps.begin(), gaps.end(), [](Uncertain gap) { return gap.value >= 0; })) {
      table.add(row(fmt::format("{} above the best", criterion.label),
                    [&](std::size_t index) { return uncertain_text(gaps[index]); }));
    }
  }
  return table;
}

std::string comparison_legend(std::span<const ComparedFit> fits) {
  std::string text = fmt::format(
      "\nIn brackets: standard errors of the estimates; Monte Carlo errors of the log-likelihood, AIC and BIC.\n{}\n\n",
      stars_legend);
  for (const ComparedFit& one : fits) text += fmt::format("{}: {}\n", printable(one.name), printable_line(one.formula));
  return text;
}

Json comparison_json(std::span<const ComparedFit> fits) {
  std::vector<Json> items;
  for (const ComparedFit& one : fits) {
    Json& item = items.emplace_back(Json::object().add("name", one.name).add("model", one.formula));
    item.add("method", method_name(one.fit.method)).add("converged", one.fit.outcome == Outcome::converged);
    item.add("coefficients", compared_coefficients(one.fit)).add("comparable", one.comparable);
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
