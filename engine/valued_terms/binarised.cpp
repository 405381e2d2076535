// Terms of binary ties, counted on the dyads whose value passes a test.

#include <fmt/core.h>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/terms/build.hpp"
#include "engine/valued_terms/valued_families.hpp"

namespace ergmpi {
namespace {

class BinaryTracker final : public ValuedTracker {
 public:
  BinaryTracker(const decltype(Term::track)& track, ValueForm test, const ValuedTracking& tracking)
      : test_(test),
        graph_(tracking.graph.shape()),
        inner_(track({graph_, tracking.coefficients, {}, tracking.typical_ties})) {}

  void add_change(Dyad dyad, double from, double to, double* statistics) override {
    const double step = test_(to) - test_(from);
    if (step != 0) inner_->add_change(dyad, step < 0, step, statistics);
  }
  void before_change(Dyad dyad, double from, double to) override {
    const double step = test_(to) - test_(from);
    if (step == 0) return;
    inner_->before_toggle(dyad, step < 0);
    graph_.toggle(dyad, step < 0);
  }

 private:
  ValueForm test_;
  Graph graph_;
  std::unique_ptr<Tracker> inner_;
};

Term of_values(Term term, ValueForm form) {
  if (term.dependence == Dependence::none) return in_form(std::move(term), form);
  if (form.kind != ValueForm::Kind::interval) {
    throw InputError(fmt::format(R"({} is dyad-dependent, so it has no "sum" form. Use "nonzero".)", term.text));
  }
  const auto track = [inner = std::exchange(term.track, {}), form](const ValuedTracking& tracking) {
    return std::unique_ptr<ValuedTracker>(std::make_unique<BinaryTracker>(inner, form, tracking));
  };
  term.valued = std::make_shared<const ValuedRule>(ValuedRule{{}, track});
  return term;
}

Network as_binary(Network network) {
  network.response = {};
  return network;
}

ValueForm test_in(const Expression& formula, const Network& network) {
  const std::vector<Term> terms = build_terms(formula, network);
  if (terms.size() == 1 && terms[0].actor_keys.empty() && !terms[0].reads_dyads) {
    const std::vector<ValueForm>& forms = terms[0].valued->forms;
    if (forms.size() == 1 && forms[0].kind == ValueForm::Kind::interval && forms[0](0) == 0) return forms[0];
  }
  throw InputError(R"('form' must be "sum", "nonzero", or one test of a value that 0 fails, such as ~atleast(2).)");
}

std::vector<Term> binarised_terms(TermCall& call) {
  const Expression& written = call.expression("form");
  const bool named = written.kind == Expression::Kind::text;
  const std::string label = named ? written.name : deparse_tightly(right_side(written));
  const ValueForm form =
      label == "sum" ? ValueForm{} : test_in(named ? parse_expression(label) : written, call.network);
  std::vector<Term> terms = build_terms(call.expression("formula"), as_binary(call.network));
  for (Term& term : terms) {
    term = of_values(std::move(term), form);
    term.names = prefixed(fmt::format("B({})~", label), term.names);
  }
  return terms;
}

TermDeclaration declare_above_threshold(const std::string& name) {
  const auto make = [name](TermCall& call) {
    const double threshold = call.number("threshold");
    const ValueForm test = test_in(parse_expression(fmt::format("greaterthan({})", threshold)), call.network);
    return of_values(build_terms(std::string_view(name), as_binary(call.network)).front(), test);
  };
  return {name,
          {},
          {takes::number("threshold", "0")},
          Suits::one_mode,
          Dependence::general,
          "As for binary ties, among the dyads whose value is above the threshold.",
          make};
}

}  // namespace

Declarations binarising_terms() {
  return {
      {"B",
       {},
       {takes::formula("formula"), takes::formula("form")},
       Suits::any,
       Dependence::general,
       R"(Terms of binary ties, weighted by the values ("sum"), or on the dyads that are "nonzero" or pass a test such as ~atleast(2).)",
       nullptr,
       binarised_terms},
      declare_above_threshold("transitiveties"),
      declare_above_threshold("cyclicalties")};
}

Declarations count_terms(std::span<const TermDeclaration> binary) {
  Declarations terms = inherited_terms(binary);
  for (const auto family : {value_terms, valued_dependent_terms, binarising_terms}) {
    for (TermDeclaration& term : family()) terms.push_back(std::move(term));
  }
  return terms;
}

}  // namespace ergmpi
