#include "engine/terms/derived_graph.hpp"

#include <algorithm>
#include <utility>

#include "engine/terms/dependent_term.hpp"
#include "engine/terms/term_call.hpp"

namespace ergmpi {
namespace {

class WeightsTracker final : public Tracker {
 public:
  WeightsTracker(std::shared_ptr<const DyadWeights> weights, const Tracking& tracking)
      : weights_(std::move(weights)),
        membership_(tracking),
        coefficients_(tracking.coefficients.begin(), tracking.coefficients.end()) {}

  double score(Dyad dyad, bool /*tied*/) override {
    double sum = 0;
    for (const auto [index, value] : changes(dyad)) sum += coefficients_[index] * value;
    return sum;
  }
  void add_change(Dyad dyad, bool /*tied*/, double sign, double* statistics) override {
    for (const auto [index, value] : changes(dyad)) statistics[index] += sign * value;
  }

 private:
  const SparseRow& changes(Dyad dyad) {
    row_.clear();
    weights_->append(membership_.whole(dyad), 0, row_);
    return row_;
  }

  std::shared_ptr<const DyadWeights> weights_;
  Membership membership_;
  std::vector<double> coefficients_;
  SparseRow row_;
};

std::vector<Dyad> derived_ties(const Derivation& derivation, std::span<const Dyad> ties) {
  std::vector<Dyad> images;
  for (const Dyad tie : ties) {
    if (const std::optional<Dyad> image = derivation.image(tie)) images.push_back(*image);
  }
  if (derivation.merge == Derivation::Merge::never) return images;
  std::sort(images.begin(), images.end());
  std::vector<Dyad> merged;
  for (std::size_t k = 0; k < images.size(); ++k) {
    const bool second = k > 0 && images[k] == images[k - 1];
    if (second == (derivation.merge == Derivation::Merge::both)) merged.push_back(images[k]);
  }
  return merged;
}

class DerivedTracker final : public Tracker {
 public:
  DerivedTracker(const Term& inner, Derivation derivation, const Tracking& tracking)
      : graph_(tracking.graph),
        derivation_(std::move(derivation)),
        derived_(derivation_.shape, derived_ties(derivation_, graph_.ties())),
        inner_(tracker_of(inner, {derived_, tracking.coefficients, derivation_.members,
                                  derived_ties(derivation_, tracking.typical_ties)})) {}

  double score(Dyad dyad, bool tied) override {
    const std::optional<Dyad> image = toggled_by(dyad);
    return image ? inner_->score(*image, tied) : 0;
  }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    if (const std::optional<Dyad> image = toggled_by(dyad)) inner_->add_change(*image, tied, sign, statistics);
  }
  [[nodiscard]] bool has_state() const override { return true; }
  void before_toggle(Dyad dyad, bool tied) override {
    if (const std::optional<Dyad> image = toggled_by(dyad)) {
      inner_->before_toggle(*image, tied);
      derived_.toggle(*image, tied);
    }
  }

 private:
  /// The derived dyad that changes with this one. It is tied if and only if this one is.
  [[nodiscard]] std::optional<Dyad> toggled_by(Dyad dyad) {
    using enum Derivation::Merge;
    if (derivation_.merge != never && graph_.has(dyad.reversed()) != (derivation_.merge == both)) return std::nullopt;
    if (std::exchange(last_, dyad) != dyad) last_image_ = derivation_.image(dyad);
    return last_image_;
  }

  const Graph& graph_;
  Derivation derivation_;
  Graph derived_;
  std::unique_ptr<Tracker> inner_;
  Dyad last_{0, 0};  ///< an accepted dyad is asked for again at once, and a filter can be slow
  std::optional<Dyad> last_image_;
};

struct FilteredWeights final : DyadWeights {
  void append(Dyad dyad, std::uint32_t first, SparseRow& row) const override {
    if (keeps(dyad)) inner->append(dyad, first, row);
  }

  std::shared_ptr<const DyadWeights> inner;
  std::function<bool(Dyad)> keeps;
};

}  // namespace

std::unique_ptr<Tracker> tracker_of(const Term& term, const Tracking& tracking) {
  return term.weights != nullptr ? std::make_unique<WeightsTracker>(term.weights, tracking) : term.track(tracking);
}

Term on_derived_graph(Term inner, std::function<Derivation(const Tracking&)> derive) {
  Term outer = inner;
  outer.weights = nullptr;
  if (inner.reads_degrees) outer.reach = Term::unbounded_reach;  // the derived graph's degrees are not the graph's
  inner.actor_keys.clear();
  outer.track = [shared = std::make_shared<const Term>(std::move(inner)),
                 derive = std::move(derive)](const Tracking& tracking) {
    return std::make_unique<DerivedTracker>(*shared, derive(tracking), tracking);
  };
  return outer;
}

Term filtered(Term inner, std::function<bool(Dyad)> keeps) {
  if (inner.weights != nullptr) {
    const auto weights = std::make_shared<FilteredWeights>();
    weights->inner = inner.weights;
    weights->keeps = std::move(keeps);
    inner.weights = weights;
    return inner;
  }
  const auto shared = std::make_shared<const std::function<bool(Dyad)>>(std::move(keeps));
  return on_derived_graph(std::move(inner), [shared](const Tracking& tracking) {
    return Derivation{tracking.graph.shape(),
                      {tracking.members.begin(), tracking.members.end()},
                      [shared, membership = Membership(tracking)](Dyad dyad) {
                        return (*shared)(membership.whole(dyad)) ? std::optional(dyad) : std::nullopt;
                      }};
  });
}

Term symmetrized(Term inner, Derivation::Merge merge) {
  Term term = on_derived_graph(std::move(inner), [merge](const Tracking& tracking) {
    const Shape shape{tracking.graph.shape().actors};
    return Derivation{shape,
                      {tracking.members.begin(), tracking.members.end()},
                      [shape](Dyad dyad) { return shape.dyad(dyad.tail, dyad.head); },
                      merge};
  });
  term.dependence = term.dependence == Dependence::none ? Dependence::pair : Dependence::general;
  term.reach = std::max(term.reach, 1U);
  return term;
}

Term within_groups(Term inner, const Factor& groups) {
  Term term = filtered(std::move(inner), [codes = groups.codes](Dyad dyad) {
    return codes[dyad.tail] == codes[dyad.head] && codes[dyad.tail] != Factor::none;
  });
  term.actor_keys.push_back(key_of(groups));
  return term;
}

}  // namespace ergmpi
