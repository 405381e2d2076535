// Operators that count terms on some of the ties, or rename them or fix their coefficients.

#include <algorithm>
#include <array>
#include <fmt/core.h>

#include "engine/formula/evaluate.hpp"
#include "engine/formula/levels.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

std::vector<Term> inner_terms(const TermCall& call) { return build_terms(call.expression("formula"), call.network); }

std::vector<Term> terms_as_given(TermCall& call) {
  const Expression& written = call.expression("formula");
  if (written.kind != Expression::Kind::text) return inner_terms(call);
  return build_terms(parse_expression(written.name), call.network);
}

/// Whether a number passes, for each of its being less than, equal to and greater than the threshold.
std::array<bool, 3> outcomes_of(const std::string& comparison) {
  const bool differs = comparison == "!=";
  return {differs || comparison[0] == '<', !differs && comparison.ends_with('='), differs || comparison[0] == '>'};
}

/// A term, !term, or a term compared with a number.
struct Filter {
  Term term;
  std::array<bool, 3> outcomes = outcomes_of("!=");
  double threshold = 0;

  Filter(const Expression& written, const Network& network) {
    const Expression* tested = &without_brackets(right_side(written));
    const bool negated = tested->is_operation("!");
    if (negated) tested = &without_brackets(tested->operands[0]);
    if (tested->kind == Expression::Kind::operation && tested->name.find_first_of("<=>") != std::string::npos) {
      outcomes = outcomes_of(tested->name);
      threshold = evaluate(tested->operands[1]).as_number();
      tested = tested->operands.data();
    }
    for (bool& outcome : outcomes) outcome = outcome != negated;
    const std::vector<Term> terms = build_terms(*tested, network);
    if (terms.size() != 1 || terms[0].names.size() != 1 || terms[0].weights == nullptr) {
      throw InputError(
          "The filter must be one dyad-independent term with one statistic, such as ~nodematch(\"team\").");
    }
    term = terms[0];
  }

  bool operator()(Dyad dyad) const {
    // A filter can be asked from within another's term, so each call uses only the end of the row.
    thread_local SparseRow row;
    const std::size_t begin = row.size();
    term.weights->append(dyad, 0, row);
    const double value = row.size() > begin ? row.back().value : 0;
    row.resize(begin);
    return outcomes[static_cast<std::size_t>(value >= threshold) + static_cast<std::size_t>(value > threshold)];
  }
};

std::vector<Term> on_filtered_ties(TermCall& call) {
  const Filter filter(call.expression("filter"), call.network);
  std::vector<Term> terms = inner_terms(call);
  for (Term& term : terms) {
    term = filtered(std::move(term), filter);
    inherit(term, filter.term);
    term.names = prefixed(fmt::format("F({})~", deparse_tightly(right_side(call.expression("filter")))), term.names);
  }
  return terms;
}

std::vector<Term> on_matching_ties(TermCall& call) {
  const Factor groups = read_factor(call.expression("attrname"), call.network);
  std::vector<Term> terms = inner_terms(call);
  for (Term& term : terms) {
    term = within_groups(std::move(term), groups);
    term.names = prefixed(fmt::format("NodematchFilter({})~", groups.name), term.names);
  }
  return terms;
}

Covariate as_undirected(const Covariate& covariate) {
  std::vector<std::pair<Dyad, double>> upper;
  std::vector<std::pair<Dyad, double>> lower;
  for (std::size_t k = 0; k < covariate.dyads.size(); ++k) {
    const Dyad dyad = covariate.dyads[k];
    if (covariate.values[k] == 0) continue;
    (dyad.tail < dyad.head ? upper : lower).emplace_back(std::min(dyad, dyad.reversed()), covariate.values[k]);
  }
  std::sort(lower.begin(), lower.end());
  Covariate pairs{covariate.name, {}, {}, covariate.fault};
  if (pairs.fault.empty() && upper != lower) {
    pairs.fault = fmt::format("Inside Symmetrize() a covariate must be symmetric, and '{}' is not.", covariate.name);
  }
  for (const auto& [dyad, value] : upper) {
    pairs.dyads.push_back(dyad);
    pairs.values.push_back(value);
  }
  return pairs;
}

/// All that terms read, which does not include the ties.
Network as_undirected(const Network& network) {
  Network pairs{{network.shape.actors}, network.labels, {}, {}, network.attributes, {}};
  pairs.parts = network.parts;
  pairs.place = network.place;
  pairs.pool = network.pool;
  for (const Covariate& covariate : network.covariates) pairs.covariates.push_back(as_undirected(covariate));
  return pairs;
}

/// Only the ties from a lower actor to a higher one, or only the others.
Term on_one_triangle(Term inner, bool upper) {
  Term term = on_derived_graph(std::move(inner), [upper](const Tracking& tracking) {
    const Shape shape{tracking.graph.shape().actors};
    return Derivation{
        shape, {tracking.members.begin(), tracking.members.end()}, [=, membership = Membership(tracking)](Dyad dyad) {
          const bool rises = membership.whole(dyad.tail) < membership.whole(dyad.head);
          return rises == upper ? std::optional(shape.dyad(dyad.tail, dyad.head)) : std::nullopt;
        }};
  });
  term.dependence = std::max(term.dependence, Dependence::pair);
  term.reads_dyads = true;
  return term;
}

std::vector<Term> on_symmetrized_ties(TermCall& call) {
  std::string rule = call.choice("rule", {"weak", "strong", "upper", "lower", "max", "min"});
  if (rule == "max" || rule == "min") rule = rule == "max" ? "weak" : "strong";
  std::vector<Term> terms = build_terms(call.expression("formula"), as_undirected(call.network));
  for (Term& term : terms) {
    if (rule == "upper" || rule == "lower") {
      term = on_one_triangle(std::move(term), rule == "upper");
    } else {
      term = symmetrized(std::move(term), rule == "weak" ? Derivation::Merge::either : Derivation::Merge::both);
    }
    term.names = prefixed(fmt::format("Symmetrize({})~", rule), term.names);
  }
  return terms;
}

std::vector<std::string> names_of(const std::vector<Term>& terms) {
  std::vector<std::string> names;
  for (const Term& term : terms) names.insert(names.end(), term.names.begin(), term.names.end());
  return names;
}

std::vector<Term> with_given_coefficients(TermCall& call) {
  std::vector<Term> terms = inner_terms(call);
  const std::vector<std::string> names = names_of(terms);
  std::vector<bool> chosen(names.size());
  for (const std::size_t place : choose_levels(call.expression("which"), names)) chosen[place] = true;
  std::size_t place = 0;
  for (Term& term : terms) {
    term.offset.resize(term.names.size());
    for (std::size_t k = 0; k < term.names.size(); ++k) {
      if (!chosen[place++] || term.offset[k]) continue;
      term.offset[k] = true;
      term.names[k] = fmt::format("offset({})", term.names[k]);
    }
  }
  return terms;
}

std::vector<Term> relabelled(TermCall& call) {
  std::vector<Term> terms = inner_terms(call);
  const std::vector<std::string> names = names_of(terms);
  const std::size_t count = names.size();
  const bool mapped = call.expression("label").is_operation("~");
  const std::string position = mapped ? "replace" : call.choice("pos", {"(", ")", "prepend", "append", "replace"});
  const auto old_names = [&](const Expression& part) -> std::optional<Value> {
    if (!part.is_name(".") && !part.is_name(".x")) return std::nullopt;
    return Value::of_texts({names.begin(), names.end()});
  };
  const Value labels = evaluate(right_side(call.expression("label")), {old_names});
  if (labels.size() != count && (labels.size() != 1 || position == "replace")) {
    throw InputError(fmt::format("There are {} labels for {} statistics.", labels.size(), count));
  }
  std::string_view pattern = "{0}({1})";
  if (position == "prepend") pattern = "{0}{1}";
  if (position == "append") pattern = "{1}{0}";
  if (position == "replace") pattern = "{0}";
  std::size_t place = 0;
  for (Term& term : terms) {
    for (std::string& name : term.names) {
      const Value::Text label = labels.text(place++ % labels.size());
      if (label) name = fmt::format(fmt::runtime(pattern), *label, name);
    }
  }
  return terms;
}

}  // namespace

Declarations operator_terms() {
  using namespace takes;
  constexpr Dependence general = Dependence::general;
  const Parameter inner = formula("formula");
  return {
      {"F",
       {},
       {inner, formula("filter")},
       Suits::any,
       general,
       "The terms, on the ties where a dyad-independent term is not 0 or meets a comparison.",
       nullptr,
       on_filtered_ties},
      {"NodematchFilter",
       {},
       {inner, attribute("attrname")},
       Suits::any,
       general,
       "The terms, on the ties whose ends have the same level.",
       nullptr,
       on_matching_ties},
      {"Symmetrize",
       {},
       {inner, text("rule", R"("weak")")},
       Suits::directed,
       general,
       "Undirected terms, on the pairs with either tie (weak), both (strong), or the upper or lower one.",
       nullptr,
       on_symmetrized_ties},
      {"offset",
       {},
       {inner, levels("which", "TRUE")},
       Suits::any,
       general,
       "The term, with coefficients given by --offset-coef and not estimated.",
       nullptr,
       with_given_coefficients},
      {"Label",
       {},
       {inner, levels("label", ""), text("pos", R"x("(")x")},
       Suits::any,
       general,
       "The terms, under other names.",
       nullptr,
       relabelled},
      {"I",
       {},
       {inner},
       Suits::any,
       general,
       "The terms as they are, from a formula or a text.",
       nullptr,
       terms_as_given},
  };
}

}  // namespace ergmpi
