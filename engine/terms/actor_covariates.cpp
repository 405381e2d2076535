// Dyad-independent terms of no attribute or of quantitative ones.

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

#include "engine/formula/levels.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

Term constant_weight(const std::string& name, double weight) {
  return independent_term({name}, {}, [weight](Dyad /*dyad*/, RowWriter add) { add(0, weight); });
}

Term sum_over_ends(TermCall& call, const Ends& ends) {
  std::vector<std::string> names;
  std::vector<std::vector<double>> columns;
  for (Measure& measure : read_measures(call.expression("attr"), call.network, ends.mode)) {
    names.push_back(ends.node + "cov." + measure.name);
    columns.push_back(std::move(measure.values));
  }
  return independent_term(names, columns, [columns, tail = ends.tail, head = ends.head](Dyad dyad, RowWriter add) {
    for (std::size_t k = 0; k < columns.size(); ++k) {
      add(k, (tail ? columns[k][dyad.tail] : 0) + (head ? columns[k][dyad.head] : 0));
    }
  });
}

/// One statistic: a function of the tail's value less the head's.
template <class Weight>
Term of_difference(const std::string& name, const Measure& measure, Weight weight) {
  return independent_term({name}, {measure.values}, [x = measure.values, weight](Dyad dyad, RowWriter add) {
    add(0, weight(x[dyad.tail] - x[dyad.head]));
  });
}

double power_argument(const TermCall& call, const Measure& measure) {
  const double power = call.number("pow");
  const auto [least, most] = std::minmax_element(measure.values.begin(), measure.values.end());
  if (power < 0) throw InputError("'pow' must not be negative, or equal values would give an infinite statistic.");
  if (!std::isfinite(std::pow(*most - *least, power))) throw InputError("The differences overflow at this power.");
  return power;
}

std::string power_suffix(double power) { return power == 1 ? "" : format_number(power); }
double raised(double base, double power) { return power == 1 ? base : std::pow(base, power); }

Term absolute_difference(TermCall& call) {
  const Measure measure = read_measure(call.expression("attr"), call.network);
  const double power = power_argument(call, measure);
  return of_difference("absdiff" + power_suffix(power) + "." + measure.name, measure,
                       [power](double difference) { return raised(std::abs(difference), power); });
}

Term small_difference(TermCall& call) {
  const Measure measure = read_measure(call.expression("attr"), call.network);
  const double cutoff = call.number("cutoff");
  return of_difference("smalldiff." + measure.name + format_number(cutoff), measure,
                       [cutoff](double difference) { return std::abs(difference) <= cutoff ? 1 : 0; });
}

Term signed_difference(TermCall& call) {
  const Measure measure = read_measure(call.expression("attr"), call.network);
  const double power = power_argument(call, measure);
  const std::string direction = call.choice("dir", {"t-h", "tail-head", "b1-b2", "h-t", "head-tail", "b2-b1"});
  const std::string action = call.choice("sign.action", {"identity", "abs", "posonly", "negonly"});
  const double sign = direction.starts_with('t') || direction.starts_with("b1") ? 1 : -1;
  const double if_positive = action == "negonly" ? 0 : 1;
  const double if_negative = action == "abs" ? -1 : static_cast<double>(action != "posonly");
  if (if_negative > 0 && power != std::trunc(power)) throw InputError("A negative difference has no fractional power.");

  const std::string name = "diff" + power_suffix(power) + (action == "identity" ? "" : "." + action) +
                           (action == "abs" ? "" : "." + direction) + "." + measure.name;
  Term term = of_difference(name, measure, [=](double difference) {
    const double kept = sign * difference * (sign * difference > 0 ? if_positive : if_negative);
    if (kept == 0) return 0.0;
    return power == 0 ? std::copysign(1.0, kept) : raised(kept, power);
  });
  if (suits(Suits::undirected_one_mode, call.shape) && action != "abs") {
    term.reads_dyads = true;
    // No covariate lists the dyads that differ, so the order of the actors is a key.
    std::vector<double>& place = term.actor_keys.emplace_back(call.shape.actors);
    std::iota(place.begin(), place.end(), 0);
    call.warnings.emplace_back("In an undirected network the tail is whichever actor is listed first.");
  }
  return term;
}

std::vector<double> distinct_differences(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
  std::vector<double> differences;
  for (std::size_t high = 1; high < values.size(); ++high) {
    std::vector<double> fresh;
    for (std::size_t low = high; low-- > 0;) fresh.push_back(values[high] - values[low]);
    fresh.erase(std::unique(fresh.begin(), fresh.end()), fresh.end());
    const std::vector<double> known = std::exchange(differences, {});
    std::ranges::set_union(known, fresh, std::back_inserter(differences));
    require_statistics(differences.size());
  }
  return differences;
}

Term difference_categories(TermCall& call) {
  const Measure measure = read_measure(call.expression("attr"), call.network);
  const std::vector<double> differences = distinct_differences(measure.values);
  Factor categories{measure.name, {}, {}};
  for (const double difference : differences) {
    // Differences that print alike, such as 0.3 - 0.2 and 0.2 - 0.1, are one category.
    const std::string label = format_number(difference);
    if (categories.levels.empty() || categories.levels.back() != label) categories.levels.push_back(label);
    categories.codes.push_back(static_cast<std::uint32_t>(categories.levels.size() - 1));
  }
  categories = categories.keeping(choose_levels(call.levels(), categories.levels));
  return independent_term(prefixed("absdiff." + measure.name + ".", categories.levels), {measure.values},
                          [x = measure.values, differences, codes = categories.codes](Dyad dyad, RowWriter add) {
                            const double difference = std::abs(x[dyad.tail] - x[dyad.head]);
                            if (difference == 0) return;
                            const auto found = std::lower_bound(differences.begin(), differences.end(), difference);
                            add(codes[static_cast<std::size_t>(found - differences.begin())], 1);
                          });
}

}  // namespace

Declarations actor_covariate_terms() {
  using namespace takes;
  constexpr Dependence none = Dependence::none;
  Declarations terms{
      {"edges", {}, {}, Suits::any, none, "Ties.", [](TermCall& /*call*/) { return constant_weight("edges", 1); }},
      {"density",
       {},
       {},
       Suits::any,
       none,
       "Ties over dyads.",
       [](TermCall& call) { return constant_weight("density", 1 / static_cast<double>(call.shape.dyad_count())); }},
      {"meandeg",
       {},
       {},
       Suits::any,
       none,
       "The mean degree.",
       [](TermCall& call) {
         return constant_weight("meandeg", (call.shape.directed ? 1.0 : 2.0) / call.shape.actors);
       }},
      {"absdiff",
       {},
       {attribute(), number("pow", "1")},
       Suits::any,
       none,
       "The absolute difference between a tie's ends, to a power, summed over ties.",
       absolute_difference},
      {"absdiffcat",
       {},
       {attribute(), levels("base"), levels()},
       Suits::any,
       none,
       "Ties at each non-zero absolute difference between their ends.",
       difference_categories},
      {"smalldiff",
       {},
       {attribute(), number("cutoff")},
       Suits::any,
       none,
       "Ties whose ends differ by no more than the cutoff.",
       small_difference},
      {"diff",
       {},
       {attribute(), number("pow", "1"), text("dir", R"("t-h")"), text("sign.action", R"("identity")")},
       Suits::any,
       none,
       "The tail's value less the head's, summed over ties.",
       signed_difference},
  };
  for (const Ends& ends : every_kind_of_ends()) {
    const bool both = ends.tail && ends.head;
    terms.push_back({ends.node + "cov",
                     both ? std::vector<std::string>{"nodemain"} : std::vector<std::string>{},
                     {attribute()},
                     both ? Suits::any : ends.suits,
                     none,
                     "The attribute, summed over " + ends.actors + " of ties.",
                     [ends](TermCall& call) { return sum_over_ends(call, ends); }});
  }
  return terms;
}

}  // namespace ergmpi
