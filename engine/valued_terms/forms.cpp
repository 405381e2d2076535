// Dyad-independent terms of valued ties: a weight for each dyad times a function of its value.

#include <algorithm>
#include <fmt/core.h>

#include "engine/formula/evaluate.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/independent_term.hpp"
#include "engine/valued_terms/valued_families.hpp"

namespace ergmpi {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
using FormKind = ValueForm::Kind;

/// Σ f(y) over all dyads, for each form.
Term sum_of_forms(const TermCall& call, std::vector<std::string> names, std::vector<ValueForm> forms) {
  require_statistics(forms.size());
  Term term = independent_term(std::move(names), {}, [count = forms.size()](Dyad /*dyad*/, RowWriter add) {
    for (std::size_t k = 0; k < count; ++k) add(k, 1);
  });
  for (const ValueForm& form : forms) {
    const bool counts_zeros = form.kind == FormKind::interval && form(0) != 0;
    term.on_empty_graph.push_back(counts_zeros ? static_cast<double>(call.shape.dyad_count()) : 0);
  }
  term.valued = std::make_shared<const ValuedRule>(ValuedRule{std::move(forms), {}});
  return term;
}

ValueForm between(double lower, double upper, bool open_below, bool open_above) {
  // The step is never to a subnormal number, which some processors would take for 0.
  const auto inwards = [](double bound, double towards) {
    return bound == 0 ? std::copysign(std::numeric_limits<double>::min(), towards) : std::nextafter(bound, towards);
  };
  return {FormKind::interval, open_below ? inwards(lower, endless) : lower,
          open_above ? inwards(upper, -endless) : upper};
}

Term sum_of_powers(TermCall& call) {
  const double power = call.number("pow");
  if (power <= 0 || power > 8) throw InputError("'pow' must be above 0 and at most 8.");
  return sum_of_forms(call, {power == 1 ? "sum" : "sum" + format_number(power)}, {{FormKind::power, power}});
}

TermDeclaration declare_threshold(const std::string& name, bool above, bool open, const std::string& words) {
  const auto make = [=](TermCall& call) {
    std::vector<ValueForm> forms;
    for (const double bound : call.numbers("threshold")) {
      forms.push_back(above ? between(bound, endless, open, false) : between(-endless, bound, false, open));
    }
    return sum_of_forms(call, call.numbered(name + ".", "threshold"), forms);
  };
  return {name,
          {},
          {takes::numbers("threshold", "0")},
          Suits::any,
          Dependence::none,
          "Dyads whose value is " + words + " the threshold.",
          make};
}

Term near_value(TermCall& call) {
  const double value = call.number("value");
  const double tolerance = call.number("tolerance");
  return sum_of_forms(call, {fmt::format("equalto.{}.pm.{}", format_number(value), format_number(tolerance))},
                      {between(value - tolerance, value + tolerance, false, false)});
}

Term within_interval(TermCall& call) {
  const Value open = evaluate(call.expression("open"));
  std::string brackets = open.size() == 1 ? open.text(0).value_or("") : "";
  if (open.type != Value::Type::text && open.size() == 2) {
    brackets = {open.numbers[0] != 0 ? '(' : '[', open.numbers[1] != 0 ? ')' : ']'};
  }
  if (brackets != "()" && brackets != "(]" && brackets != "[)" && brackets != "[]") {
    throw InputError(R"x('open' must be two logical values, or one of "()", "(]", "[)" and "[]".)x");
  }
  const double lower = call.number("lower");
  const double upper = call.number("upper");
  return sum_of_forms(
      call, {fmt::format("ininterval{}{},{}{}", brackets[0], format_number(lower), format_number(upper), brackets[1])},
      {between(lower, upper, brackets[0] == '(', brackets[1] == ')')});
}

/// The range and step that are not given follow the observed values, with a margin on either side.
Term cumulative_counts(TermCall& call) {
  std::vector<double> values = call.network.response.values;
  std::ranges::sort(values);
  if (values.empty()) values = {1};
  double resolution = endless;
  for (std::size_t k = 1; k < values.size(); ++k) {
    if (values[k] > values[k - 1]) resolution = std::min(resolution, values[k] - values[k - 1]);
  }
  if (resolution == endless) resolution = 1;
  const double margin = resolution * std::ceil(call.number("margin") * (values.back() - values[0]) / resolution);
  const double least = call.has("min") ? call.number("min") : values[0] - margin;
  const double most = call.has("max") ? call.number("max") : values.back() + margin;
  const double steps = std::max(1.0, std::ceil((most - least) / resolution / (call.number("nmax") - 1)));
  const double step = call.has("by") ? call.number("by") : resolution * steps;
  if (!(step > 0) || most < least) throw InputError("'by' must be positive, and 'max' at least 'min'.");

  std::vector<std::string> names;
  std::vector<ValueForm> forms;
  for (std::size_t k = 0, count = checked_length(std::floor(((most - least) / step) + 1e-10) + 1); k < count; ++k) {
    require_statistics(k);
    forms.push_back(between(-endless, least + (static_cast<double>(k) * step), false, false));
    names.push_back(".gof.cdf#" + format_number(forms.back().b));
  }
  return sum_of_forms(call, names, forms);
}

Term binomial_dispersion(TermCall& call) {
  const double trials = call.number("trials");
  const Response& response = call.network.response;
  const Reference reference(response.reference);
  const bool stated = reference.kind() != Reference::Kind::unstated;
  const auto too_high = [&](double value) { return !(value <= trials); };
  if (std::ranges::any_of(response.values, too_high) || too_high(stated ? reference.most() : 0)) {
    throw InputError("'trials' must be at least the largest count that the network has and the reference allows.");
  }
  if (call.flag("coupled")) return sum_of_forms(call, {"CMB"}, {{FormKind::log_factorials, trials}});
  return sum_of_forms(call, {"CMB.y", "CMB.n-y"}, {{FormKind::log_factorial}, {FormKind::log_remainder, trials}});
}

/// The binary term with the argument `form`, which statnet writes after the first word of the statistics' names.
TermDeclaration with_form(TermDeclaration declaration) {
  declaration.parameters.push_back(takes::text("form", R"("sum")"));
  declaration.help = "As for binary ties, with each tie counted by its value (sum) or once (nonzero).";
  declaration.make = [name = declaration.name, make = declaration.make](TermCall& call) {
    const std::string form = call.choice("form", {"sum", "nonzero"});
    Term term = in_form(make(call), form == "sum" ? ValueForm{} : ValueForm::nonzero());
    const std::string word = name == "absdiffcat" ? "absdiff" : name;
    for (std::string& each : term.names) {
      if (each.starts_with(word)) each.insert(word.size(), "." + form);
    }
    return term;
  };
  return declaration;
}

}  // namespace

Declarations inherited_terms(std::span<const TermDeclaration> binary) {
  const auto is_among = [](const TermDeclaration& term, std::string_view names) {
    return names.find(" " + term.name + " ") != std::string_view::npos;
  };
  Declarations terms;
  for (const TermDeclaration& term : binary) {
    if (is_among(term, " offset Label I For ")) terms.push_back(term);
    const bool weighs_dyads = term.dependence == Dependence::none && term.make && term.suits < Suits::layers;
    if (weighs_dyads && !is_among(term, " edges hamming ")) terms.push_back(with_form(term));
  }
  return terms;
}

Declarations value_terms() {
  using namespace takes;
  constexpr Dependence none = Dependence::none;
  return {
      {"sum", {}, {number("pow", "1")}, Suits::any, none, "The values, to a power, summed.", sum_of_powers},
      {"nonzero",
       {"edges"},
       {},
       Suits::any,
       none,
       "Dyads whose value is not 0.",
       [](TermCall& call) { return sum_of_forms(call, {"nonzero"}, {ValueForm::nonzero()}); }},
      declare_threshold("atleast", true, false, "at least"),
      declare_threshold("atmost", false, false, "at most"),
      declare_threshold("greaterthan", true, true, "above"),
      declare_threshold("smallerthan", false, true, "below"),
      {"equalto",
       {},
       {number("value", "0"), number("tolerance", "0")},
       Suits::any,
       none,
       "Dyads within the tolerance of a value.",
       near_value},
      {"ininterval",
       {},
       {number("lower", "-Inf"), number("upper", "Inf"), levels("open", "c(TRUE, TRUE)")},
       Suits::any,
       none,
       "Dyads whose value is between two bounds.",
       within_interval},
      {"cdf",
       {},
       {number("min", "NULL"), number("max", "NULL"), number("by", "NULL"), number("margin", "0.1"),
        number("nmax", "100")},
       Suits::any,
       none,
       "Dyads whose value is at most each of a range of numbers.",
       cumulative_counts},
      {"CMP",
       {},
       {},
       Suits::any,
       none,
       "The sum of log y!, which gives Poisson counts a dispersion of their own.",
       [](TermCall& call) { return sum_of_forms(call, {"CMP"}, {{FormKind::log_factorial}}); }},
      {"CMB",
       {},
       {number("trials"), flag("coupled", "TRUE")},
       Suits::any,
       none,
       "The sum of log y! + log (trials - y)!, which does the same for binomial counts.",
       binomial_dispersion},
  };
}

}  // namespace ergmpi
