#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/formula/functions.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

using Numbers = std::vector<double>;

Function each_element(std::string name, double (*apply)(double)) {
  return {std::move(name), {"x"}, [apply](const Function::Inputs& in) {
            Value value = in[0];
            value.numbers = in[0].as_numbers();
            value.type = Value::Type::number;
            for (double& number : value.numbers) number = apply(number);
            return value;
          }};
}

Function each_pair(std::string name, std::string second, double fallback, double (*apply)(double, double)) {
  return {std::move(name), {"x", std::move(second)}, [=](const Function::Inputs& in) {
            return elementwise(in[0], in[1].size() == 0 ? Value::of({fallback}) : in[1], apply);
          }};
}

Numbers without_missing(Numbers numbers) {
  std::erase_if(numbers, [](double number) { return std::isnan(number); });
  return numbers;
}

Function summary_of(std::string name, double (*apply)(const Numbers&)) {
  return {std::move(name), {"...", "na.rm"}, [apply](const Function::Inputs& in) {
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

double median_of(const Numbers& x) {
  Numbers sorted = x;
  std::sort(sorted.begin(), sorted.end());
  return (sorted[(x.size() - 1) / 2] + sorted[x.size() / 2]) / 2;
}

/// `center` and `scale` are each TRUE, FALSE or the number to use.
Value standardise(const Function::Inputs& in) {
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

Value raw_powers(const Function::Inputs& in) {
  if (in[2].size() == 0 || in[2].as_number() == 0) throw InputError("poly() needs raw=TRUE here.");
  Value powers = Value::of({});
  powers.columns = checked_length(in[1].size() == 0 ? 1 : in[1].as_number());
  checked_length(static_cast<double>(powers.columns * in[0].size()));
  for (std::size_t power = 1; power <= powers.columns; ++power) {
    for (const double x : in[0].as_numbers()) powers.numbers.push_back(std::pow(x, static_cast<double>(power)));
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
      each_pair("log", "base", std::exp(1.0), [](double x, double base) { return std::log(x) / std::log(base); }),
      each_pair("round", "digits", 0, round_to),
      each_pair("pmin", "y", HUGE_VAL, [](double x, double y) { return std::isnan(y) ? y : std::min(x, y); }),
      each_pair("pmax", "y", -HUGE_VAL, [](double x, double y) { return std::isnan(y) ? y : std::max(x, y); }),
      summary_of("sum", sum_of),
      summary_of("mean", mean_of),
      summary_of("median", median_of),
      summary_of("var", variance_of),
      summary_of("sd", [](const Numbers& x) { return std::sqrt(variance_of(x)); }),
      summary_of("min", [](const Numbers& x) { return *std::min_element(x.begin(), x.end()); }),
      summary_of("max", [](const Numbers& x) { return *std::max_element(x.begin(), x.end()); }),
      {"scale", {"x", "center", "scale"}, standardise},
      {"poly", {"x", "degree", "raw"}, raw_powers},
  };
}

}  // namespace ergmpi
