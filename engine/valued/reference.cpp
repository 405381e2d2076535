#include "engine/valued/reference.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

#include "engine/formula/arguments.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);  // std::lgamma writes a global
}

}  // namespace

double log_factorial(double count) {
  static const auto table = [] {
    std::array<double, 256> values{};
    for (std::size_t k = 0; k < values.size(); ++k) values[k] = log_gamma(static_cast<double>(k) + 1);
    return values;
  }();
  if (count >= static_cast<double>(table.size())) {
    constexpr double log_root_two_pi = 0.91893853320467274;
    const double inverse = 1 / count;  // Stirling's series, which is exact to rounding from here
    return ((count + 0.5) * std::log(count)) - count + log_root_two_pi + (inverse * (30 - (inverse * inverse)) / 360);
  }
  const auto whole = static_cast<int>(count);
  return whole >= 0 && whole == count ? table[static_cast<std::size_t>(whole)] : log_gamma(count + 1);
}

Reference::Reference(std::string_view text) {
  if (text.empty()) return;
  const Expression formula = parse_expression(text);
  const Expression& call = without_brackets(right_side(formula));
  const std::vector<std::string> names{"", "Poisson", "Geometric", "Binomial", "DiscUnif", std::string(unit_name)};
  const auto found = std::find(names.begin() + 1, names.end(), call.name);
  if (found == names.end()) {
    throw InputError(fmt::format("--reference takes Poisson, Geometric, Binomial(n) or DiscUnif(a,b), not '{}'.{}",
                                 text, suggest(call.name, names)));
  }
  kind_ = static_cast<Kind>(found - names.begin());
  name_ = deparse_tightly(call);
  const auto number = [](const char* name) { return Parameter{name, Parameter::Type::number, ""}; };
  std::vector<Parameter> parameters;
  if (kind_ == Kind::binomial) parameters = {number("trials")};
  if (kind_ == Kind::uniform) parameters = {number("a"), number("b")};
  try {
    const Arguments arguments(call, parameters);
    if (kind_ == Kind::uniform) least_ = arguments.number("a");
    if (!parameters.empty()) most_ = arguments.number(parameters.back().name);
  } catch (const InputError& error) {
    throw InputError(fmt::format("In --reference {}: {}", name_, error.what()));
  }
  if (kind_ == Kind::unit) most_ = 1;
  const bool whole = least_ == std::trunc(least_) && most_ == std::trunc(most_);
  if (!whole || least_ < 0 || least_ >= most_ || most_ > largest_count) {
    throw InputError(fmt::format("--reference {} must allow at least two whole counts between 0 and {:g}.{}", name_,
                                 largest_count, least_ < 0 ? " Add a constant to every dyad's value." : ""));
  }
}

std::string Reference::objection_to(double value) const {
  if (value < 0) return "is negative, and a count cannot be. `ergmpi gergm` models continuous ties";
  if (value != std::trunc(value) && kind_ != Kind::unstated && !continuous()) {
    return "is fractional, and a count must be a whole number. `ergmpi gergm` models continuous ties";
  }
  if (value >= least_ && value <= most_) return {};
  return bounded() ? fmt::format("is outside the range of --reference {}", name_)
                   : fmt::format("is above the limit of {:g}", largest_count);
}

}  // namespace ergmpi
