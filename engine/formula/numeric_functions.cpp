#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/formula/functions.hpp"
#include "engine/support/error.hpp"
#include "engine/support/quantile.hpp"

namespace ergmpi {
namespace {

using Numbers = std::vector<double>;

Function each_element(std::string name, double (*apply)(double)) {
  return {std::move(name), {"x"}, [apply](const Inputs& in) {
            Value value = in[0];
            value.numbers = in[0].as_numbers();
            value.type = Value::Type::number;
            for (double& number : value.numbers) number = apply(number);
            return value;
          }};
}

Function each_pair(std::string name, std::string second, double fallback, double (*apply)(double, double)) {
  return {std::move(name), {"x", std::move(second)}, [=](const Inputs& in) {
            return elementwise(in[0], in[1].size() == 0 ? Value::of({fallback}) : in[1], apply);
          }};
}

Function summary_of(std::string name, double (*apply)(const Numbers&)) {
  return {std::move(name), {"...", "na.rm"}, [apply](const Inputs& in) {
            Value all;
            for (std::size_t k = 1; k < in.size(); ++k) all.append(in[k]);
            const Numbers known = without_missing(all.as_numbers());
            const bool skips_missing = in[0].size() > 0 && in[0].as_number() != 0;
            const bool defined = !known.empty() && (skips_missing || known.size() == all.size());
            return Value::of({defined ? apply(known) : Value::na});
          }};
}

double sum_of(const Numbers& x) { return static_cast<double>(std::accumulate(x.begin(), x.end(), 0.0L)); }
double mean_of(const Numbers& x) { return sum_of(x) / static_cast<double>(x.size()); }

double squares_about(const Numbers& x, double centre) {
  double squares = 0;
  for (const double number : x) squares += (number - centre) * (number - centre);
  return squares / (static_cast<double>(x.size()) - 1);
}
double variance_of(const Numbers& x) { return squares_about(x, mean_of(x)); }

double checked_quantile(const Numbers& sorted, double share) {
  if (std::isnan(share) || share < 0 || share > 1) throw InputError("A quantile's probability must be from 0 to 1.");
  return quantile_of(sorted, share);
}

Numbers in_order(Numbers x) {
  std::sort(x.begin(), x.end());
  return x;
}

Value quantiles(const Inputs& in) {
  const Numbers sorted = in_order(without_missing(in[0].as_numbers()));
  Value found = in[1].size() > 0 ? Value::of(in[1].as_numbers()) : Value::of({0, 0.25, 0.5, 0.75, 1});
  for (double& share : found.numbers) share = sorted.empty() ? Value::na : checked_quantile(sorted, share);
  return found;
}

/// Equal values share their mean rank.
Value ranks(const Inputs& in) {
  Value found = Value::of(in[0].as_numbers());
  const Numbers sorted = in_order(without_missing(found.numbers));
  for (double& x : found.numbers) {
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), x);
    if (!std::isnan(x)) x = static_cast<double>((first - sorted.begin()) + (end - sorted.begin()) + 1) / 2;
  }
  return found;
}

/// `center` and `scale` are each TRUE, FALSE or the number to use.
Value standardise(const Inputs& in) {
  const auto setting = [](const Value& given, double automatic, double neutral) {
    if (given.type == Value::Type::number) return given.as_number();
    return given.size() == 0 || given.as_number() != 0 ? automatic : neutral;
  };
  if (in[0].columns > 1) throw InputError("scale() takes one column here.");
  const Numbers known = without_missing(in[0].as_numbers());
  const double centre = setting(in[1], mean_of(known), 0);
  const double spread = setting(in[2], std::sqrt(squares_about(known, centre)), 1);
  Value scaled = Value::of(in[0].numbers);
  for (double& number : scaled.numbers) number = (number - centre) / spread;
  return scaled;
}

/// Takes from the column its projection on each of the orthonormal ones, and scales it to length 1.
Numbers orthonormal_to(const std::vector<Numbers>& basis, Numbers column) {
  const auto length = [&] { return std::sqrt(std::inner_product(column.begin(), column.end(), column.begin(), 0.0)); };
  const double before = length();
  for (const Numbers& unit : basis) {
    const double along = std::inner_product(unit.begin(), unit.end(), column.begin(), 0.0);
    for (std::size_t k = 0; k < column.size(); ++k) column[k] -= along * unit[k];
  }
  const double after = length();
  if (!(after > 1e-9 * before)) throw InputError("poly() needs no NA, and more distinct values than its degree.");
  for (double& number : column) number /= after;
  return column;
}

Value polynomials(const Inputs& in) {
  constexpr double highest_degree = 25;
  const Numbers& x = in[0].as_numbers();
  const double degree = number_or(in[1], 1);
  if (degree < 1 || degree > highest_degree) throw InputError("The degree of poly() must be from 1 to 25.");
  const bool raw = number_or(in[2], 0) != 0;
  const double centre = raw ? 0 : mean_of(x);
  Numbers column(x.size(), 1);
  std::vector<Numbers> columns{orthonormal_to({}, column)};
  Value powers = Value::of({});
  for (; powers.columns < static_cast<std::size_t>(degree); ++powers.columns) {
    for (std::size_t k = 0; k < x.size(); ++k) column[k] *= x[k] - centre;
    if (!raw) column = columns.emplace_back(orthonormal_to(columns, column));
    powers.append(Value::of(column));
  }
  return powers;
}

double round_to(double x, double digits) { return std::nearbyint(x * std::pow(10, digits)) / std::pow(10, digits); }

}  // namespace

std::vector<Function> numeric_functions() {
  return {
      each_element("abs", [](double x) { return std::abs(x); }),
      each_element("sqrt", [](double x) { return std::sqrt(x); }),
      each_element("exp", [](double x) { return std::exp(x); }),
      each_element("log2", [](double x) { return std::log2(x); }),
      each_element("log10", [](double x) { return std::log10(x); }),
      each_element("log1p", [](double x) { return std::log1p(x); }),
      each_element("floor", [](double x) { return std::floor(x); }),
      each_element("ceiling", [](double x) { return std::ceil(x); }),
      each_element("trunc", [](double x) { return std::trunc(x); }),
      each_element("sign", [](double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1.0, x); }),
      each_pair("log", "base", std::numbers::e, [](double x, double base) { return std::log(x) / std::log(base); }),
      each_pair("round", "digits", 0, round_to),
      each_pair("pmin", "y", HUGE_VAL, [](double x, double y) { return std::isnan(y) ? y : std::min(x, y); }),
      each_pair("pmax", "y", -HUGE_VAL, [](double x, double y) { return std::isnan(y) ? y : std::max(x, y); }),
      summary_of("sum", sum_of),
      summary_of("mean", mean_of),
      summary_of("median", [](const Numbers& x) { return quantile_of(in_order(x), 0.5); }),
      summary_of("var", variance_of),
      summary_of("sd", [](const Numbers& x) { return std::sqrt(variance_of(x)); }),
      summary_of("min", [](const Numbers& x) { return *std::min_element(x.begin(), x.end()); }),
      summary_of("max", [](const Numbers& x) { return *std::max_element(x.begin(), x.end()); }),
      {"scale", {"x", "center", "scale"}, standardise},
      {"poly", {"x", "degree", "raw"}, polynomials},
      {"quantile", {"x", "probs", "na.rm"}, quantiles},
      {"rank", {"x"}, ranks},
  };
}

}  // namespace ergmpi
