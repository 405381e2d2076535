// The statistics of a GERGM: sums of products of values between 0 and 1, as in Wilson and others (2017).

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/valued_terms/valued_families.hpp"

namespace ergmpi {
namespace {

using Track = decltype(ValuedRule::track);

/// The inner statistic, to a power.
class DampedSum final : public ValuedTracker {
 public:
  DampedSum(const Track& track, double power, const ValuedTracking& tracking)
      : inner_(track(tracking)), power_(power) {}

  void add_change(Dyad dyad, double from, double to, double* statistics) override {
    double sum = sum_;
    inner_->add_change(dyad, from, to, &sum);
    *statistics += damp(sum) - damped_;
  }
  void before_change(Dyad dyad, double from, double to) override {
    inner_->add_change(dyad, from, to, &sum_);
    inner_->before_change(dyad, from, to);
    damped_ = damp(sum_);
  }

 private:
  [[nodiscard]] double damp(double sum) const { return std::pow(std::max(sum, 0.0), power_); }

  std::unique_ptr<ValuedTracker> inner_;
  double power_;
  double sum_ = 0;
  double damped_ = 0;
};

/// Each product to a power, which is the inner statistic of the values to that power.
class DampedProducts final : public ValuedTracker {
 public:
  DampedProducts(const Track& track, double power, const ValuedTracking& tracking)
      : graph_(tracking.graph.shape()),
        inner_(track({graph_, tracking.coefficients, tracking.typical_ties})),
        power_(power) {}

  void add_change(Dyad dyad, double /*from*/, double to, double* statistics) override {
    inner_->add_change(dyad, graph_.at(dyad), std::pow(to, power_), statistics);
  }
  void before_change(Dyad dyad, double /*from*/, double to) override {
    const double damped = std::pow(to, power_);
    inner_->before_change(dyad, graph_.at(dyad), damped);
    graph_.change(dyad, graph_.at(dyad), damped);
  }

 private:
  ValuedGraph graph_;
  std::unique_ptr<ValuedTracker> inner_;
  double power_;
};

TermDeclaration declare_dampable(Term term, std::vector<std::string> aliases, Suits suits, const std::string& help) {
  const auto make = [term](TermCall& call) {
    const double alpha = call.number("alpha");
    if (alpha <= 0 || alpha > 1) throw InputError("'alpha' must be above 0 and at most 1.");
    if (alpha == 1) return term;
    const bool each = call.flag("each");
    const auto track = [=,
                        inner = term.valued->track](const ValuedTracking& tracking) -> std::unique_ptr<ValuedTracker> {
      if (each) return std::make_unique<DampedProducts>(inner, alpha, tracking);
      return std::make_unique<DampedSum>(inner, alpha, tracking);
    };
    return tracked_term(term.names[0] + (each ? ".each." : ".") + format_number(alpha), track);
  };
  return {term.names[0], std::move(aliases),  {takes::number("alpha", "1"), takes::flag("each")},
          suits,         Dependence::general, help,
          make};
}

/// A statistic that is linear in each value, with the slope Σ over third actors of `through(graph, tail, head, third)`.
template <class Through>
Term triad_products(std::string name, Through through) {
  return local_term(std::move(name), [through](const ValuedGraph& graph, Dyad dyad, double from, double to) {
    double slope = 0;
    for (Actor third = 0; third < graph.shape().actors; ++third) slope += through(graph, dyad.tail, dyad.head, third);
    return slope * (to - from);
  });
}

}  // namespace

Declarations gergm_terms(std::span<const TermDeclaration> binary) {
  const Term mutual = local_term("mutual", [](const ValuedGraph& graph, Dyad dyad, double from, double to) {
    return graph.at(dyad.reversed()) * (to - from);
  });
  // A third actor who is one of the ends adds nothing, since no actor has a tie to itself.
  const Term transitive = triad_products("ttriads", [](const ValuedGraph& x, Actor i, Actor j, Actor k) {
    const double common_target = x.at(i, k) * x.at(j, k);
    return x.shape().directed ? common_target + ((x.at(k, i) + x.at(i, k)) * x.at(k, j)) : common_target;
  });
  const Term cyclic = triad_products(
      "ctriads", [](const ValuedGraph& x, Actor i, Actor j, Actor k) { return x.at(j, k) * x.at(k, i); });

  Declarations terms = inherited_terms(binary);
  terms.insert(
      terms.end(),
      {declare_dampable(mutual, {}, Suits::directed, "The product of a pair's two values, summed."),
       declare_dampable(star_products("out2stars", {true, false}), {}, Suits::directed,
                        "The product of two values that an actor sends, summed."),
       declare_dampable(star_products("in2stars", {false, true}), {}, Suits::directed,
                        "The product of two values that an actor receives, summed."),
       declare_dampable(star_products("twostars", {}), {}, Suits::undirected,
                        "The product of two of an actor's values, summed."),
       declare_dampable(transitive, {"ttriple"}, Suits::one_mode,
                        "The product of the values of a transitive triple, or of an undirected triangle, summed."),
       declare_dampable(cyclic, {"ctriple"}, Suits::directed,
                        "The product of the values around a cycle of three, summed.")});
  for (TermDeclaration& term : value_terms()) {
    if (term.name == "sum") term.aliases = {"edges"};
    if (term.name == "sum" || term.name == "cdf") terms.push_back(std::move(term));
  }
  return terms;
}

}  // namespace ergmpi
