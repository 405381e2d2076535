// Terms and operators that are ratios, products and other functions of plain statistics.

#include <algorithm>
#include <cmath>

#include "engine/terms/combination.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/transformed.hpp"

namespace ergmpi {
namespace {

/// Sums over the ties' ends, of which each tie has two.
struct DegreeMoments {
  static constexpr std::string_view formula = "kstar(1:3) + threetrail";

  explicit DegreeMoments(std::span<const double> counts)
      : ends(counts[0]),
        degrees(ends + (2 * counts[1])),
        squares(ends + (6 * (counts[1] + counts[2]))),
        products((2 * (counts[3] + degrees)) - ends) {}

  double ends;
  double degrees;
  double squares;
  double products;  ///< of the degrees at this end and the other
};

Term of_degree_moments(const TermCall& call, const std::string& name, double (*statistic)(const DegreeMoments&)) {
  return transformed(
      {name}, build_terms(parse_expression(DegreeMoments::formula), call.network),
      [statistic](std::span<const double> counts, std::size_t /*k*/) { return statistic(DegreeMoments(counts)); });
}

Term degree_correlation(TermCall& call) {
  return of_degree_moments(call, "degcor", [](const DegreeMoments& sum) {
    const double variance = (sum.ends * sum.squares) - (sum.degrees * sum.degrees);
    return variance > 0 ? ((sum.ends * sum.products) - (sum.degrees * sum.degrees)) / variance : 0;
  });
}

Term degree_products(TermCall& call) {
  return of_degree_moments(call, "degcrossprod",
                           [](const DegreeMoments& sum) { return sum.ends > 0 ? sum.products / (2 * sum.ends) : 0; });
}

template <class Function>
std::vector<Term> of_each_statistic(const TermCall& call, const std::string& prefix, Function function) {
  std::vector<Term> terms;
  for (const Term& inner : plain_terms(call.expression("formula"), call.network)) {
    terms.push_back(transformed(prefixed(prefix, inner.names), {inner},
                                [function](std::span<const double> x, std::size_t k) { return function(x[k]); }));
    terms.back().text = inner.text;
  }
  return terms;
}

std::vector<Term> exponentials(TermCall& call) {
  return of_each_statistic(call, "Exp~", [](double x) { return std::exp(x); });
}

std::vector<Term> logarithms(TermCall& call) {
  return of_each_statistic(call, "Log~",
                           [of_zero = call.number("log0")](double x) { return x == 0 ? of_zero : std::log(x); });
}

Term products_of_powers(TermCall& call) {
  const Combination combination(call, "prod", "geomean", "Prod~");
  std::vector<SparseRow> powers(combination.names.size());
  for (std::uint32_t k = 0; k < combination.shares.size(); ++k) {
    for (const auto [product, power] : combination.shares[k]) powers[product].push_back({k, power});
  }
  return transformed(combination.names, combination.terms, [powers](std::span<const double> x, std::size_t k) {
    double product = 1;
    for (const auto [factor, power] : powers[k]) product *= power == 1 ? x[factor] : std::pow(x[factor], power);
    return product;
  });
}

}  // namespace

Declarations nonlinear_terms() {
  using namespace takes;
  constexpr Dependence general = Dependence::general;
  return {
      {"degcor",
       {},
       {},
       Suits::undirected,
       general,
       "The correlation of the degrees at the two ends of a tie; 0 if they are all equal.",
       degree_correlation},
      {"degcrossprod",
       {},
       {},
       Suits::undirected,
       general,
       "Half the mean, over ties, of the product of the degrees at their ends.",
       degree_products},
      {"Exp",
       {},
       {formula("formula")},
       Suits::any,
       general,
       "The exponential of each statistic.",
       nullptr,
       exponentials},
      {"Log",
       {},
       {formula("formula"), number("log0", "-2^26")},
       Suits::any,
       general,
       "The logarithm of each statistic, or log0 if the statistic is 0.",
       nullptr,
       logarithms},
      {"Prod",
       {},
       {formula("formulas"), levels("label", "")},
       Suits::any,
       general,
       R"(The product of a list of formulas, each to the power of its left side: numbers, "prod" or "geomean".)",
       products_of_powers},
  };
}

}  // namespace ergmpi
