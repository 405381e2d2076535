// Reciprocity, actor heterogeneity and closure among valued ties, as in Krivitsky (2012).

#include <algorithm>
#include <fmt/core.h>

#include "engine/support/error.hpp"
#include "engine/valued_terms/valued_families.hpp"

namespace ergmpi {
namespace {

template <class Pair>
Term sum_over_pairs(std::string name, Pair of_pair) {
  return local_term(std::move(name), [of_pair](const ValuedGraph& graph, Dyad dyad, double from, double to) {
    const double returned = graph.at(dyad.reversed());
    return of_pair(to, returned) - of_pair(from, returned);
  });
}

Term reciprocity(TermCall& call) {
  const std::string form = call.choice("form", {"min", "nabsdiff", "threshold", "product", "geometric"});
  if (form == "min") return sum_over_pairs("mutual.min", [](double a, double b) { return std::min(a, b); });
  if (form == "product") return sum_over_pairs("mutual.product", [](double a, double b) { return a * b; });
  if (form == "geometric")
    return sum_over_pairs("mutual.geom.mean", [](double a, double b) { return std::sqrt(a * b); });
  if (form == "threshold") {
    const double threshold = call.number("threshold");
    if (!(threshold >= 0)) throw InputError("'threshold' must not be negative.");
    return sum_over_pairs("mutual." + format_number(threshold),
                          [threshold](double a, double b) { return std::min(a, b) > threshold ? 1.0 : 0.0; });
  }
  Term term = sum_over_pairs("mutual.nabsdiff", [](double a, double b) { return -std::abs(a - b); });
  std::swap(term.lowest, term.highest);
  return term;
}

class StarTracker final : public ValuedTracker {
 public:
  StarTracker(const Shape& shape, StarProducts kind)
      : kind_(kind), per_dyad_(kind.centred ? 1 / static_cast<double>(shape.dyad_count()) : 0), sums_(shape.actors) {}

  void add_change(Dyad dyad, double from, double to, double* statistics) override {
    const double before = scaled(from);
    const double step = scaled(to) - before;
    const double others = (kind_.tail ? sums_[dyad.tail] - before : 0) + (kind_.head ? sums_[dyad.head] - before : 0);
    *statistics += step * ((kind_.scale * others) - (per_dyad_ * ((2 * total_) + step)));
  }
  void before_change(Dyad dyad, double from, double to) override {
    const double step = scaled(to) - scaled(from);
    if (kind_.tail) sums_[dyad.tail] += step;
    if (kind_.head) sums_[dyad.head] += step;
    total_ += step;
  }

 private:
  [[nodiscard]] double scaled(double value) const { return kind_.roots ? std::sqrt(value) : value; }

  StarProducts kind_;
  double per_dyad_;
  std::vector<double> sums_;
  double total_ = 0;
};

TermDeclaration declare_covariance(const Ends& ends, bool always_roots) {
  const auto make = [=](TermCall& call) {
    if (call.shape.actors < 3) throw InputError("The term needs at least 3 actors.");
    const bool roots = always_roots || call.choice("transform", {"identity", "sqrt"}) == "sqrt";
    const double scale = (call.shape.directed ? 2 : 1) / (call.shape.actors - 2.0);
    return star_products(ends.node + "covar", {ends.tail, ends.head, scale, roots, call.flag("center")});
  };
  const std::string name = ends.node + "covar";
  if (always_roots) {
    return {ends.node + "sqrtcovar",
            {},
            {takes::flag("center")},
            ends.suits,
            Dependence::general,
            "An older name of " + name + R"( with transform="sqrt".)",
            make};
  }
  return {name,
          {},
          {takes::flag("center"), takes::text("transform", R"("identity")")},
          ends.suits,
          Dependence::general,
          "The product of the values of two ties to an " + ends.neighbours + ", summed, over n - 2.",
          make};
}

/// Σ over ties of affect(its value, combine(the strengths of the two-paths that it closes)).
struct Closure {
  bool cyclic = false;
  bool geometric_paths = false;   ///< otherwise a path is as strong as its weaker tie
  bool summed = false;            ///< otherwise the strongest path counts
  bool geometric_effect = false;  ///< otherwise the lesser of the tie and its paths counts

  double operator()(const ValuedGraph& graph, Dyad dyad, double from, double to) const {
    const Dyad spanned = cyclic ? dyad.reversed() : dyad;
    const double paths = combined(graph, spanned, dyad.tail, std::max(from, to));
    double change = affect(to, paths) - affect(from, paths);
    for (const Actor next : graph.support().neighbours(dyad.head, Side::out)) {
      change += through(graph, {dyad.tail, next}, dyad.head, {dyad.head, next}, from, to);
    }
    for (const Actor last : graph.support().neighbours(dyad.tail, Side::in)) {
      change += through(graph, {last, dyad.head}, dyad.tail, {last, dyad.tail}, from, to);
    }
    return change;
  }

  [[nodiscard]] double path(double a, double b) const { return geometric_paths ? std::sqrt(a * b) : std::min(a, b); }
  [[nodiscard]] double combine(double a, double b) const { return summed ? a + b : std::max(a, b); }
  [[nodiscard]] double affect(double tie, double paths) const {
    return geometric_effect ? std::sqrt(tie * paths) : std::min(tie, paths);
  }

  /// The paths between two ends that avoid `skipped`. It may stop at `cap`, beyond which a tie gains nothing.
  [[nodiscard]] double combined(const ValuedGraph& graph, Dyad ends, Actor skipped, double cap) const {
    const auto after = graph.support().neighbours(ends.tail, Side::out);
    const auto before = graph.support().neighbours(ends.head, Side::in);
    double paths = 0;
    for (const Actor middle : after.size() < before.size() ? after : before) {
      if (middle == skipped) continue;
      paths = combine(paths, path(graph.at(ends.tail, middle), graph.at(middle, ends.head)));
      if (paths >= cap && !geometric_effect) break;
    }
    return paths;
  }

  /// What the tie that closes one path gains when one leg of the path changes and `other_leg` does not.
  [[nodiscard]] double through(const ValuedGraph& graph, Dyad ends, Actor middle, Dyad other_leg, double from,
                               double to) const {
    const double tie = graph.at(cyclic ? ends.reversed() : ends);
    if (tie == 0) return 0;
    const double other = graph.at(other_leg);
    const double before = path(from, other);
    const double after = path(to, other);
    if (affect(tie, before) == affect(tie, after)) return 0;
    const double rest = combined(graph, ends, middle, summed ? tie : std::min(tie, std::max(before, after)));
    return affect(tie, combine(rest, after)) - affect(tie, combine(rest, before));
  }
};

TermDeclaration declare_closure(bool cyclic) {
  const std::string name = cyclic ? "cyclicalweights" : "transitiveweights";
  const auto make = [=](TermCall& call) {
    const std::string twopath = call.choice("twopath", {"min", "geomean"});
    const std::string combine = call.choice("combine", {"max", "sum"});
    const std::string affect = call.choice("affect", {"min", "geomean"});
    Term term = local_term(fmt::format("{}.{}.{}.{}", name, twopath, combine, affect),
                           Closure{cyclic, twopath == "geomean", combine == "sum", affect == "geomean"});
    term.closes_paths = true;
    return term;
  };
  return {name,
          {},
          {takes::text("twopath", R"("min")"), takes::text("combine", R"("max")"), takes::text("affect", R"("min")")},
          Suits::one_mode,
          Dependence::general,
          fmt::format("Each tie's value, held against the two-paths {}, summed.",
                      cyclic ? "from its head to its tail" : "from its tail to its head"),
          make};
}

}  // namespace

Term star_products(std::string name, StarProducts kind) {
  Term term = tracked_term(std::move(name), [kind](const ValuedTracking& tracking) -> std::unique_ptr<ValuedTracker> {
    return std::make_unique<StarTracker>(tracking.graph.shape(), kind);
  });
  if (kind.centred) term.lowest.clear();
  return term;
}

Declarations valued_dependent_terms() {
  Declarations terms{{"mutual",
                      {},
                      {takes::text("form", R"("min")"), takes::number("threshold", "0")},
                      Suits::directed,
                      Dependence::pair,
                      "Over pairs, the lesser value (min), minus their difference (nabsdiff), their product, their "
                      "geometric mean, or whether both exceed the threshold.",
                      reciprocity},
                     declare_closure(false),
                     declare_closure(true)};
  for (const Ends& ends : every_kind_of_ends()) {
    if (ends.mode != Mode::both) continue;
    terms.push_back(declare_covariance(ends, false));
    terms.push_back(declare_covariance(ends, true));
  }
  return terms;
}

}  // namespace ergmpi
